const MAX_RETURNED_ROWS = 100;
const MAX_RETURNED_BYTES = 32_000;

export type Row = Record<string, unknown>;
type Columns = { name: string }[];

/** Makes objects of a result's rows. A repeated column name gets a number: `id`, `id_2`. */
export function rowMaker(columns: Columns): (values: unknown[]) => Row {
  const given = new Set(columns.map(({ name }) => name));
  const repeats = new Map<string, number>();
  const keys = columns.map(({ name }) => {
    let count = (repeats.get(name) ?? 0) + 1;
    while (count > 1 && given.has(`${name}_${count}`)) count++;
    repeats.set(name, count);
    return count > 1 ? `${name}_${count}` : name;
  });
  // Unlike assignment, fromEntries keeps a column that is named __proto__.
  return (values) => Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}

/** Keeps as many whole rows as a model can take in, and counts the rest. */
export class FirstRows {
  private readonly rows: Row[] = [];
  private count = 0;
  private bytes = 0;

  readonly add = (values: unknown[], columns: Columns): void => {
    if (++this.count > MAX_RETURNED_ROWS || this.bytes > MAX_RETURNED_BYTES) return;
    const row = rowMaker(columns)(values);
    this.bytes += Buffer.byteLength(JSON.stringify(row));
    if (this.bytes <= MAX_RETURNED_BYTES) this.rows.push(row);
  };

  summary(): { rows: Row[]; cut?: string } {
    const { rows, count } = this;
    if (rows.length === count) return { rows };
    const cut = `Only ${rows.length} of ${count} returned rows fit. The statement was committed in full, so do not repeat it.`;
    return { rows, cut };
  }
}
