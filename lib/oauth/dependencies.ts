import type { Grants } from "@/lib/access/grants";
import type { Members } from "@/lib/access/members";
import type { Resources } from "@/lib/access/resources";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Servers } from "@/lib/catalog/servers";
import type { Credentials } from "@/lib/credentials/credentials";
import type { Config } from "@/lib/infra/config";
import type { Coordination } from "@/lib/infra/coordination/coordination";
import type { Database } from "@/lib/infra/database/database";
import type { Digest } from "@/lib/infra/digest";
import type { Log } from "@/lib/infra/log";
import type { Network } from "@/lib/infra/outbound/network";

export interface Dependencies {
  config: Config;
  log: Log;
  database: Database;
  digest: Digest;
  catalogs: Catalogs;
  servers: Servers;
  credentials: Credentials;
  members: Members;
  grants: Grants;
  resources: Resources;
  network: Network;
  /** Derives each refresh token's successor. */
  refreshKey: Buffer;
  coordination: Pick<Coordination, "rateLimiter">;
}
