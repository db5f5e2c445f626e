import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import type { Database } from "@/lib/infra/database/database";
import { type Listing, type PageRequest, pageQuery, toListing } from "@/lib/infra/database/paging";
import { newId, timeOfId } from "@/lib/infra/ids";
import { nullable } from "@/lib/infra/nullable";
import type { AuditSubject } from "./subjects";

export const auditEventSchema = Type.Object({
  id: Type.String(),
  time: Type.String({ format: "date-time" }),
  action: Type.String({ description: "What was changed and how, such as credential.deleted." }),
  actor: Type.Object({ kind: Type.String(), id: Type.String(), name: Type.String() }),
  target: Type.Object({ id: Type.String(), name: Type.String() }),
  detail: nullable(Type.String()),
});

export type AuditEvent = Static<typeof auditEventSchema>;

type Actor = Pick<Caller, "organizationId" | "kind" | "id" | "name">;

interface Change {
  action: `${AuditSubject}.${string}`;
  target: { id: string; name: string };
  /** What changed, in words. Never a secret. */
  detail?: string;
}

/** Who changed what in an organization. */
export class AuditLog {
  constructor(private readonly database: Database) {}

  /** Give it the change's own transaction, so that neither is stored without the other. */
  async record(
    transaction: Pick<Database, "auditEvent">,
    actor: Actor,
    { action, target, detail }: Change,
  ): Promise<void> {
    await transaction.auditEvent.create({
      data: {
        id: newId(),
        organizationId: actor.organizationId,
        action,
        actorKind: actor.kind,
        actorId: actor.id,
        actorName: actor.name,
        targetId: target.id,
        targetName: target.name,
        detail,
      },
    });
  }

  async list(
    organizationId: string,
    { subject, ...page }: PageRequest & { subject?: AuditSubject },
  ): Promise<Listing<AuditEvent>> {
    const where = { organizationId, action: subject && { startsWith: `${subject}.` } };
    const rows = await this.database.auditEvent.findMany(pageQuery(where, page));
    return toListing(rows, page, (row) => ({
      id: row.id,
      time: timeOfId(row.id).toISOString(),
      action: row.action,
      actor: { kind: row.actorKind, id: row.actorId, name: row.actorName },
      target: { id: row.targetId, name: row.targetName },
      detail: row.detail,
    }));
  }
}
