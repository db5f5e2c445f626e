import type { Database } from "@/lib/infra/database/database";
import { type Handler, jsonReply } from "@/lib/infra/inbound/exchange";

/** `livez` says that the process answers, and `readyz` that its database does too. */
export function createHealthChecks(database: Database): { livez: Handler; readyz: Handler } {
  const ok = jsonReply(200, { status: "ok" });
  const unavailable = jsonReply(503, { status: "The database does not answer." });
  return {
    livez: async () => ok,
    readyz: () =>
      database.$queryRaw`SELECT 1`.then(
        () => ok,
        () => unavailable,
      ),
  };
}
