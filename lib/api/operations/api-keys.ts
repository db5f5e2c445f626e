import { newKeySchema } from "@/lib/access/key-settings";
import { defineOperation, noInput, pageInput } from "@/lib/api/operation";

export const apiKeyOperations = [
  defineOperation({
    id: "createApiKey",
    summary: "Create api key",
    method: "POST",
    path: "/api-keys",
    permission: "manage every key",
    input: newKeySchema,
    creates: true,
    run: ({ caller, input }, { apiKeys }) => apiKeys.create(caller, input),
  }),

  defineOperation({
    id: "listApiKeys",
    summary: "List api keys",
    method: "GET",
    path: "/api-keys",
    permission: "manage every key",
    input: pageInput,
    run: ({ caller, input }, { apiKeys }) => apiKeys.list(caller.organizationId, input),
  }),

  defineOperation({
    id: "revokeApiKey",
    summary: "Revoke api key",
    method: "DELETE",
    path: "/api-keys/:id",
    permission: "manage every key",
    input: noInput,
    run: ({ caller, id }, { apiKeys }) => apiKeys.revoke(caller.organizationId, id),
  }),
];
