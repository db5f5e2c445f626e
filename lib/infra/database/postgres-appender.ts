import type { Appender } from "./appender";
import type { PrismaClient } from "./generated/postgres/client";

export function createPostgresAppender(client: PrismaClient): Appender {
  return {
    async append(table, rows) {
      await client.$executeRawUnsafe(
        `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1::json)`,
        JSON.stringify(rows),
      );
    },
    close() {},
  };
}
