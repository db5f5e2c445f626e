import Type, { type Static } from "typebox";
import { describeError, invalidArguments } from "@/lib/infra/errors";
import { identifier } from "@/lib/nodes/fields";
import { wallClock, zoneName } from "@/lib/nodes/wall-clock";

const PREVIEWED_TIMES = 5;
const FIVE_FIELDS = "five fields: minute, hour, day of the month, month and weekday";

export const scheduleSettings = Type.Object({
  cron: identifier({
    title: "Cron",
    description: "Minute, hour, day of the month, month and weekday, as in 0 9 * * mon-fri.",
    maxLength: 200,
  }),
  timeZone: identifier({
    title: "Time zone",
    description: "An IANA name, such as Europe/Berlin.",
    default: "UTC",
    maxLength: 100,
  }),
});

export const scheduleItem = Type.Object({
  scheduledAt: Type.String({ description: "The time that it was due, in UTC." }),
  local: Type.String({ description: "The same time in the schedule's zone." }),
  date: Type.String({ description: "The day there, such as 2027-03-28." }),
  weekday: Type.String(),
});

export const previewSchema = Type.Object({
  inWords: Type.String(),
  nextTimes: Type.Array(Type.String({ format: "date-time" })),
});

export type Schedule = Static<typeof scheduleSettings>;
export type Preview = Static<typeof previewSchema>;

/** Rejects for a schedule that is malformed or never comes round. */
export async function nextTimes(schedule: Schedule, after: Date, count: number): Promise<Date[]> {
  const { Cron } = await import("croner");
  const timezone = zoneName(schedule.timeZone);
  // Croner would read a date, which has colons, as a single time.
  if (!/^(?:@\w+|[^\s:]+(?:\s+[^\s:]+){4})$/.test(schedule.cron)) {
    throw invalidArguments(`"cron" must have ${FIVE_FIELDS}.`);
  }
  let times: Date[];
  try {
    times = new Cron(schedule.cron, { timezone, mode: "5-part" }).nextRuns(count, after);
  } catch (error) {
    const cause = describeError(error).replace(/^CronPattern: |\.$/g, "");
    throw invalidArguments(`"cron" cannot be read: ${cause}.`);
  }
  if (times.length === 0) throw invalidArguments('"cron" names a day that never comes.');
  return times;
}

export async function previewSchedule(schedule: Schedule, now = new Date()): Promise<Preview> {
  const times = await nextTimes(schedule, now, PREVIEWED_TIMES);
  return { inWords: await inWords(schedule), nextTimes: times.map((time) => time.toISOString()) };
}

export async function inWords({ cron }: Schedule): Promise<string> {
  const { default: cronstrue } = await import("cronstrue");
  return cronstrue.toString(cron.toLowerCase(), {
    use24HourTimeFormat: true,
    throwExceptionOnParseError: false,
  });
}

export function itemAt(time: Date, { timeZone }: Schedule): Static<typeof scheduleItem> {
  const { local, weekday } = wallClock(time, timeZone);
  return { scheduledAt: time.toISOString(), local, date: local.slice(0, 10), weekday };
}
