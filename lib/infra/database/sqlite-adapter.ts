import { PrismaLibSql } from "@prisma/adapter-libsql";
import { type Result, type SqliteConnection, type Value, whenFree } from "./sqlite-connection";

type Client = ReturnType<PrismaLibSql["createClient"]>;

interface Query {
  sql: string;
  args: (Value | boolean)[];
}

const READS = /^\s*SELECT\b/;

/**
 * Runs Prisma on one connection, which Prisma's adapter keeps from other work while a transaction
 * is open. libsql's own client would open another after each transaction, leave the old one to the
 * garbage collector and prepare every statement anew.
 */
export class SqliteAdapter extends PrismaLibSql {
  constructor(private readonly connection: SqliteConnection) {
    super({ url: "" });
  }

  /** It has only what Prisma's adapter calls. */
  override createClient(): Client {
    const { connection } = this;
    const client = {
      execute: async (query: Query) =>
        READS.test(query.sql)
          ? this.execute(query)
          : whenFree(() => connection.write(() => this.execute(query))),
      transaction: () => whenFree(() => this.begin()),
      close: () => connection.close(),
    };
    return client as unknown as Client;
  }

  private begin() {
    const { connection } = this;
    connection.begin();
    let hasEnded = false;
    return {
      execute: async (query: Query) => {
        if (hasEnded || !connection.inTransaction) throw new Error("The transaction has ended");
        return this.execute(query);
      },
      commit: async () => end(() => connection.commit()),
      rollback: async () => end(() => connection.rollBack()),
    };

    /** Only once: by a second time, the connection may be in another's transaction. */
    function end(finish: () => void): void {
      if (hasEnded) throw new Error("The transaction has ended");
      hasEnded = true;
      finish();
    }
  }

  private execute({ sql, args }: Query): Result {
    const values = args.map((value) => (typeof value === "boolean" ? Number(value) : value));
    return this.connection.execute(sql, values);
  }
}
