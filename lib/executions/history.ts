import type { Caller } from "@/lib/access/caller";
import { can } from "@/lib/access/permissions";
import { referenceTo } from "@/lib/credentials/reference";
import type { Database, Execution } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { PatchbayError } from "@/lib/infra/errors";
import { timeOfId } from "@/lib/infra/ids";

/** A refused call never reached its node. A failed one did. */
export type ExecutionStatus = "succeeded" | "failed" | "refused";

export interface ExecutionView {
  id: string;
  tool: string;
  status: ExecutionStatus;
  /** The interface that the call came through. */
  source: string;
  caller: { kind: string; id: string; name: string };
  /** The reference that was used, by credential type. */
  credentials: Record<string, string>;
  startedAt: string;
  durationMs: number;
  arguments: unknown;
  output: unknown;
  error: { code: string; message: string } | null;
}

export class History {
  constructor(private readonly database: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<Listing<ExecutionView>> {
    const rows = await this.database.execution.findMany(pageQuery(visibleTo(caller), page));
    return toListing(rows, page, view);
  }

  async get(caller: Caller, id: string): Promise<ExecutionView> {
    const row = await this.database.execution.findFirst({ where: { ...visibleTo(caller), id } });
    if (!row) throw new PatchbayError("not_found", "There is no call with that id.");
    return view(row);
  }
}

function visibleTo(caller: Caller): { organizationId: string; callerId?: string } {
  const { organizationId, id } = caller;
  return can(caller, "see everyone's history")
    ? { organizationId }
    : { organizationId, callerId: id };
}

function view(row: Execution): ExecutionView {
  const { credentialType, credentialId, errorCode, errorMessage } = row;
  return {
    id: row.id,
    tool: row.tool,
    status: row.status as ExecutionStatus,
    source: row.source,
    caller: { kind: row.callerKind, id: row.callerId, name: row.callerName },
    credentials:
      credentialType && credentialId ? { [credentialType]: referenceTo(credentialId) } : {},
    startedAt: timeOfId(row.id).toISOString(),
    durationMs: row.durationMs,
    arguments: JSON.parse(row.arguments),
    output: JSON.parse(row.output ?? "null"),
    error: errorCode ? { code: errorCode, message: errorMessage ?? "" } : null,
  };
}
