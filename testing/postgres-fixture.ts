import { beforeAll } from "vitest";
import type { Agent, ToolAnswer } from "./agent";
import { startPatchbay, type TestPatchbay } from "./patchbay";
import { queryPostgres, scratchPostgres } from "./storage";

type Json = Record<string, unknown>;

/** A Patchbay, and a scratch database that starts with `schema`, for the enclosing suite. */
export class TestDatabase {
  url!: URL;
  patchbay!: TestPatchbay;
  agent!: Agent;

  constructor(schema: string, env: Record<string, string> = {}) {
    beforeAll(async () => {
      this.url = new URL(await scratchPostgres());
      await this.direct(schema.replaceAll(":database", this.url.pathname.slice(1)));
      this.patchbay = await startPatchbay({
        env: { PATCHBAY_ALLOWED_PRIVATE_HOSTS: `${this.url.hostname},127.0.0.1`, ...env },
        resolver: async () => [{ address: "127.0.0.1", family: 4 }],
      });
      this.agent = await this.agentWith({});
    });
  }

  get credential(): Json {
    const { hostname, port, pathname, username, password } = this.url;
    return { host: hostname, port, database: pathname.slice(1), user: username, password };
  }

  /** The admin of a new team, whose one credential differs by `changes`. */
  async agentWith(changes: Json): Promise<Agent> {
    const { admin } = await this.patchbay.createTeam();
    await admin.addCredential("postgres_api", { ...this.credential, ...changes });
    return admin;
  }

  query(sql: string, rest: Json = {}): Promise<ToolAnswer> {
    return this.agent.call("postgres_query", { sql, ...rest });
  }

  execute(sql: string, parameters?: string[]): Promise<ToolAnswer> {
    return this.agent.call("postgres_execute", { sql, parameters });
  }

  /** Goes around Patchbay. */
  direct(sql: string): Promise<Json[]> {
    return queryPostgres(this.url.href, sql);
  }

  /** Patchbay's sessions that meet a condition on pg_stat_activity. */
  sessions(condition: string, select = "pid"): Promise<Json[]> {
    return this.direct(`
      SELECT ${select} FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'Patchbay' AND ${condition}`);
  }
}
