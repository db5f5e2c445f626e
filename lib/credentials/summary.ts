import Type, { type Static } from "typebox";
import type { Credential } from "@/lib/infra/database/database";
import { nullable } from "@/lib/infra/nullable";
import { choice } from "@/lib/nodes/fields";
import { referenceTo } from "./reference";

export const credentialStatus = choice(["untested", "working", "failing"], {
  description: "What its last test or call showed.",
});

export type CredentialStatus = Static<typeof credentialStatus>;

export const credentialSchema = Type.Object({
  id: Type.String(),
  reference: Type.String({ description: "What a tool call passes in place of the secret." }),
  type: Type.String(),
  name: Type.String(),
  status: credentialStatus,
  statusMessage: nullable(Type.String({ description: "Why it is failing." })),
  createdAt: Type.String({ format: "date-time" }),
  lastUsedAt: nullable(Type.String({ format: "date-time" })),
});

export type CredentialSummary = Static<typeof credentialSchema>;

export function summarize(row: Credential): CredentialSummary {
  return {
    id: row.id,
    reference: referenceTo(row.id),
    type: row.type,
    name: row.name,
    status: row.status as CredentialStatus,
    statusMessage: row.statusMessage,
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}
