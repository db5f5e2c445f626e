import Type from "typebox";
import { newKeySchema } from "@/lib/access/key-settings";
import { apiKeySchema, issuedKeySchema } from "@/lib/access/key-summary";
import { defineOperation, listOf, namedPageInput, noInput } from "@/lib/api/operation";
import { ID_PATTERN } from "@/lib/infra/ids";
import { identifier } from "@/lib/nodes/fields";

export const apiKeyOperations = [
  defineOperation({
    id: "createApiKey",
    summary: "Make an API key, within the caller's own limits",
    method: "POST",
    path: "/api-keys",
    permission: "manage their own keys",
    input: newKeySchema,
    output: issuedKeySchema,
    creates: true,
    run: ({ caller, input }, { apiKeys }) => apiKeys.create(caller, input),
  }),

  defineOperation({
    id: "listApiKeys",
    summary: "List your API keys, or everyone's if you are an admin",
    method: "GET",
    path: "/api-keys",
    permission: "manage their own keys",
    input: Type.Object({
      ...namedPageInput.properties,
      endsWith: Type.Optional(
        identifier({
          title: "Ends with",
          description: "Pass a key's id to list the keys that revoking it would end too.",
          pattern: `^${ID_PATTERN}$`,
        }),
      ),
    }),
    output: listOf(apiKeySchema),
    async run({ caller, input }, { apiKeys, meter }) {
      await meter.flush();
      return apiKeys.list(caller, input);
    },
  }),

  defineOperation({
    id: "rotateApiKey",
    summary: "Give one of your API keys a new secret, and end the old one",
    method: "POST",
    path: "/api-keys/:id/rotate",
    permission: "manage their own keys",
    input: noInput,
    output: issuedKeySchema,
    run: ({ caller, id }, { apiKeys }) => apiKeys.rotate(caller, id),
  }),

  defineOperation({
    id: "revokeApiKey",
    summary: "Revoke an API key and the keys that it made",
    method: "DELETE",
    path: "/api-keys/:id",
    permission: "manage their own keys",
    input: noInput,
    run: ({ caller, id }, { apiKeys }) => apiKeys.revoke(caller, id),
  }),
];
