import type { Caller } from "@/lib/access/caller";
import type { Callers } from "@/lib/access/callers";
import { findHolder, KINDS, type Target, updateHolder } from "@/lib/access/holders";
import { changeOrganization } from "@/lib/access/organization-lock";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Servers } from "@/lib/catalog/servers";
import type { Credentials } from "@/lib/credentials/credentials";
import type { Database } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { requireRevision, revisionOf } from "@/lib/infra/revision";
import { checkPolicy } from "./check-policy";
import type { PolicyDocument } from "./policy-document";
import { type Holder, type PolicyView, viewPolicy } from "./policy-view";

interface Dependencies {
  database: Database;
  catalogs: Catalogs;
  servers: Servers;
  audit: AuditLog;
  callers: Callers;
  credentials: Credentials;
}

/** Reads and sets the policies of keys and grants. */
export class Policies {
  constructor(private readonly deps: Dependencies) {}

  async view(reader: Caller, target: Target): Promise<PolicyView> {
    const { database, catalogs, servers, credentials } = this.deps;
    const holder = await findHolder(database, reader, target);
    const known = [...servers.builtIn.values(), ...(await servers.ownedBy(reader))];
    const reach = known.find(({ path }) => path === holder.server);
    return viewPolicy(
      await catalogs.of(reader),
      { ...holder, reach },
      {
        usable: await credentials.usableBy(holder.caller),
        visible: await credentials.usableBy(reader),
      },
    );
  }

  /** Replaces the whole policy. */
  async set(
    caller: Caller,
    target: Target,
    { baseRevision, ...document }: PolicyDocument & { baseRevision?: string },
  ): Promise<PolicyView> {
    const { database, catalogs, audit, callers } = this.deps;
    const { kind } = target;
    const catalog = await catalogs.of(caller);
    const needs = { caller, permission: KINDS[kind].own };

    const changed = await changeOrganization(database, needs, async (transaction, actor) => {
      const holder = await findHolder(transaction, actor, target);
      const policy = checkPolicy(document, catalog, holder.policy);
      if (holder.policy === policy) return;
      requireCannotLoosen(actor, holder);
      requireRevision(baseRevision, revisionOf(holder.policy), "policy");
      await audit.record(transaction, actor, {
        action: `${KINDS[kind].subject}.policy_changed`,
        target: holder.caller,
        detail: `From ${outline(holder.policy)} to ${outline(policy)}.`,
      });
      return updateHolder(transaction, holder.caller, { policy });
    });
    if (changed) await callers.forget(changed);
    return this.view(caller, target);
  }
}

/** A first policy can only tighten, and a key's offspring stay within its own limits. */
function requireCannotLoosen(actor: Caller, holder: Holder): void {
  if (actor.kind === "user" || holder.policy === null || holder.caller.parentId === actor.id)
    return;
  throw new PatchbayError(
    "forbidden",
    `"${holder.caller.name}" already has a policy, and a key can change only those of the keys ` +
      "that it made. A person can change it in the console.",
  );
}

function outline(policy: string | null): string {
  if (policy === null) return "no policy";
  const document: PolicyDocument = JSON.parse(policy);
  const effects = Object.entries({ ...document.providers, ...document.tools });
  const parts = [
    ...effects.map(([name, effect]) => `${effect} ${name}`),
    `otherwise ${document.otherwise ?? "allow"}`,
    document.credentials && `credentials: ${document.credentials.length}`,
    document.arguments && `argument rules: ${document.arguments.length}`,
  ];
  return `(${parts.filter(Boolean).join("; ")})`;
}
