import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { describeSize } from "@/lib/infra/sizes";
import { RUN_BYTES_A_DAY } from "./limits";

const DAY_MS = 86_400_000;
/** About what the rows of the smallest run take. */
export const LEAST_BYTES = 4096;

const HOLDERS = { trigger: "The trigger", apiKey: "This key", grant: "This app" };

/** Its rows have the columns `day` and `dayBytes`. */
interface Table {
  count(query: { where: object }): Promise<number>;
  updateMany(query: { where: object; data: object }): Promise<{ count: number }>;
}

/** What a trigger, a key or an app may store in runs in a UTC day, so a flood cannot fill the disk. */
export class Allowance {
  /** Begins a refusal. */
  readonly holder: string;
  private readonly table: Table;

  constructor(
    database: Database,
    model: keyof typeof HOLDERS,
    private readonly id: string,
  ) {
    this.holder = HOLDERS[model];
    this.table = database[model];
  }

  /** Counts all of the bytes, or throws and counts none. */
  async spend(bytes: number): Promise<void> {
    if (!(await this.countIfRoom(bytes))) throw this.usedUp();
  }

  /** For bytes that are stored already. If they do not fit, they use up the rest. */
  async charge(bytes: number): Promise<void> {
    if (await this.countIfRoom(bytes)) return;
    const data = { dayBytes: RUN_BYTES_A_DAY + 1 };
    await this.table.updateMany({ where: { id: this.id }, data });
  }

  async requireNotPassed(): Promise<void> {
    const where = { id: this.id, day: { gte: today() }, dayBytes: { gt: RUN_BYTES_A_DAY } };
    if ((await this.table.count({ where })) > 0) throw this.usedUp();
  }

  private async countIfRoom(bytes: number): Promise<boolean> {
    const { table, id } = this;
    const day = today();
    const spending = {
      where: { id, day: { gte: day }, dayBytes: { lte: RUN_BYTES_A_DAY - bytes } },
      data: { dayBytes: { increment: bytes } },
    };
    if ((await table.updateMany(spending)).count > 0) return true;
    await table.updateMany({ where: { id, day: { lt: day } }, data: { day, dayBytes: 0 } });
    return (await table.updateMany(spending)).count > 0;
  }

  private usedUp(): PatchbayError {
    const size = describeSize(RUN_BYTES_A_DAY);
    return new PatchbayError(
      "rate_limited",
      `${this.holder} has had its ${size} of runs for today. It gets more at 00:00 UTC.`,
      Math.ceil(((today() + 1) * DAY_MS - Date.now()) / 1000),
    );
  }
}

/** Each item leads to rows in history too, so many small ones count for more than their text. */
export function sizeOfRun(items: unknown[]): number {
  return LEAST_BYTES * Math.max(items.length, 1) + Buffer.byteLength(JSON.stringify(items));
}

function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}
