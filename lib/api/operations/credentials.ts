import Type from "typebox";
import { defineOperation, listOf, namedPageInput, noInput } from "@/lib/api/operation";
import {
  credentialDetailSchema,
  credentialSchema,
  credentialStatus,
  VISIBILITIES,
} from "@/lib/credentials/summary";
import { PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { choice, displayName, identifier } from "@/lib/nodes/fields";

const name = displayName({ title: "Name" });
const VISIBILITY = {
  title: "Visibility",
  description: "A private credential exists only for the person who added it, and their keys.",
};

export const newCredentialFields = {
  type: identifier({ title: "Type" }),
  name,
  visibility: choice(VISIBILITIES, { ...VISIBILITY, default: "shared" }),
};

export const credentialOperations = [
  defineOperation({
    id: "createCredential",
    summary: "Add a credential, without calling its vendor",
    method: "POST",
    path: "/credentials",
    permission: "manage their own credentials",
    input: Type.Object({
      ...newCredentialFields,
      data: Type.Unsafe<JsonObject>({ type: "object", description: "The fields of its type." }),
    }),
    output: credentialSchema,
    creates: true,
    run: ({ caller, input }, { credentials }) => credentials.create(caller, input),
  }),

  defineOperation({
    id: "listCredentials",
    summary: "List the shared credentials and your private ones",
    method: "GET",
    path: "/credentials",
    permission: "see credentials",
    input: Type.Object({ ...namedPageInput.properties, status: Type.Optional(credentialStatus) }),
    output: listOf(credentialSchema),
    run: ({ caller, input }, { credentials }) => credentials.list(caller, input),
  }),

  defineOperation({
    id: "getCredential",
    summary: "Get a credential, without its secrets",
    method: "GET",
    path: "/credentials/:id",
    permission: "see credentials",
    input: noInput,
    output: credentialDetailSchema,
    run: ({ caller, id }, { credentials }) => credentials.get(caller, id),
  }),

  defineOperation({
    id: "updateCredential",
    summary: "Rename a credential, change who may use it, or replace its fields",
    method: "PATCH",
    path: "/credentials/:id",
    permission: "manage their own credentials",
    input: Type.Object({
      name: Type.Optional(name),
      visibility: Type.Optional(choice(VISIBILITIES, VISIBILITY)),
      data: Type.Optional(
        Type.Unsafe<JsonObject>({
          type: "object",
          description:
            "The fields to replace. A secret that is left out or empty is kept, but changing " +
            "a field that is not secret needs every stored secret again.",
        }),
      ),
    }),
    output: credentialDetailSchema,
    run: ({ caller, id, input }, { credentials }) => credentials.update(caller, id, input),
  }),

  defineOperation({
    id: "deleteCredential",
    summary: "Delete a credential",
    method: "DELETE",
    path: "/credentials/:id",
    permission: "manage their own credentials",
    input: noInput,
    run: ({ caller, id }, { credentials }) => credentials.delete(caller, id),
  }),

  defineOperation({
    id: "testCredential",
    summary: "Test a credential with one read-only request to its vendor",
    method: "POST",
    path: "/credentials/:id/test",
    permission: "manage their own credentials",
    input: noInput,
    output: Type.Object({ account: Type.String({ description: "Whom it signs in as." }) }),
    async run({ caller, id, signal }, { credentials, catalogs, pipeline }) {
      const { type, reference } = await credentials.getManaged(caller, id);
      const tool = (await catalogs.of(caller)).providerOfCredential(type)?.credentialTest;
      if (!tool) throw new PatchbayError("not_found", `${type} credentials have no test.`);

      // Managing a credential includes testing it, whichever tools the caller may run.
      const tester = { ...caller, scopes: ["mcp:invoke" as const], providers: [tool.provider.id] };
      const outcome = await pipeline.call(
        { caller: tester, source: "rest", tool, signal },
        { credentials: { [type]: reference } },
      );
      await credentials.statuses.saved();
      if ("error" in outcome) throw outcome.error;
      return outcome.result.items[0] as { account: string };
    },
  }),
];
