import { newKeySchema } from "@/lib/access/key-settings";
import { defineOperation, noInput, pageInput } from "@/lib/api/operation";

export const apiKeyOperations = [
  defineOperation({
    method: "POST",
    path: "/api-keys",
    permission: "manage keys",
    input: newKeySchema,
    status: 201,
    run: ({ caller, input }, { apiKeys }) => apiKeys.create(caller, input),
  }),

  defineOperation({
    method: "GET",
    path: "/api-keys",
    permission: "manage keys",
    input: pageInput,
    run: ({ caller, input }, { apiKeys }) => apiKeys.list(caller.organizationId, input),
  }),

  defineOperation({
    method: "DELETE",
    path: "/api-keys/:id",
    permission: "manage keys",
    input: noInput,
    status: 204,
    run: ({ caller, id }, { apiKeys }) => apiKeys.revoke(caller.organizationId, id),
  }),
];
