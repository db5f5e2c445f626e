import { PatchbayError } from "@/lib/infra/errors";
import { firstIdAt } from "@/lib/infra/ids";

const DAY_MS = 86_400_000;
const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:(Z)|([-+ ]\d\d):?(\d\d))?)?$/;

/** The ids of the calls that began in a span of time. */
export interface IdRange {
  gte: string;
  lt?: string;
}

/** `from` is included and `to` is not, except that a date alone stands for its whole day in UTC. */
export function readTimeRange({ from, to }: { from?: string; to?: string }): IdRange {
  const start = from === undefined ? undefined : readTime("from", from);
  const end = to === undefined ? undefined : readTime("to", to);
  if (start !== undefined && end !== undefined && start > end) {
    throw new PatchbayError("invalid_arguments", '"from" is later than "to". Swap them.');
  }
  return { gte: idAt(start ?? 0), lt: end === undefined ? undefined : idAt(end) };
}

function idAt(time: number): string {
  return firstIdAt(new Date(Math.max(time, 0)));
}

function readTime(field: "from" | "to", text: string): number {
  const refusal = (problem: string): PatchbayError =>
    new PatchbayError("invalid_arguments", `"${field}" ${problem}`);

  const [, date, clock, utc, offsetHours, offsetMinutes] = TIME.exec(text.toUpperCase()) ?? [];
  if (!date) throw refusal("must be a date or a time, such as 2026-03-01 or 2026-03-01T09:30:00Z.");
  const midnight = new Date(date);
  // Date would read 30 February as a day in March.
  if (!midnight.toJSON()?.startsWith(date)) throw refusal("names a day that does not exist.");
  if (!clock) return midnight.getTime() + (field === "to" ? DAY_MS : 0);

  // A plus sign that was not escaped in the URL arrives as a space.
  const offset = utc ?? (offsetHours && `${offsetHours.replace(" ", "+")}:${offsetMinutes}`);
  if (!offset) throw refusal("has no time zone. End it with Z for UTC, or an offset like +02:00.");
  const time = Date.parse(`${date}T${clock}${offset}`);
  if (Number.isNaN(time)) throw refusal("names a time of day or an offset that does not exist.");
  return time;
}
