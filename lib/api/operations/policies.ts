import Type from "typebox";
import { policySchema } from "@/lib/access/policy/policy-document";
import { policyViewSchema } from "@/lib/access/policy/policy-view";
import { defineOperation, noInput } from "@/lib/api/operation";
import { baseRevisionField } from "@/lib/infra/revision";

export const HOLDERS = [
  {
    kind: "key",
    name: "ApiKey",
    noun: "an API key",
    path: "/api-keys/:id",
    permission: "manage their own keys",
  },
  {
    kind: "grant",
    name: "Grant",
    noun: "a connected app",
    path: "/grants/:id",
    permission: "connect their own apps",
  },
] as const;

export const policyOperations = HOLDERS.flatMap(({ kind, name, noun, path, permission }) => [
  defineOperation({
    id: `get${name}Policy`,
    summary: `Get the policy of ${noun}, and what it can do with each tool`,
    method: "GET",
    path: `${path}/policy`,
    permission,
    input: noInput,
    output: policyViewSchema,
    run: ({ caller, id }, { policies }) => policies.view(caller, { kind, id }),
  }),

  defineOperation({
    id: `set${name}Policy`,
    summary: `Replace the policy of ${noun}`,
    method: "POST",
    path: `${path}/policy`,
    permission,
    input: Type.Object({ ...policySchema.properties, baseRevision: baseRevisionField }),
    output: policyViewSchema,
    run: ({ caller, id, input }, { policies }) => policies.set(caller, { kind, id }, input),
  }),
]);
