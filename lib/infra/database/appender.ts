export type Row = Record<string, string | number | null>;

/**
 * The write that every tool call waits for. Prisma's `createMany` compiles a query plan for each
 * batch, which costs more than the rest of the calls in it.
 */
export interface Appender {
  /** Commits rows of one shape together. It resolves once they are on disk. */
  append(table: string, rows: Row[]): Promise<void>;
  close(): void;
}
