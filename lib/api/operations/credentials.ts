import Type from "typebox";
import { defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { credentialSchema, credentialStatus } from "@/lib/credentials/summary";
import { PatchbayError } from "@/lib/infra/errors";
import { displayName, identifier } from "@/lib/nodes/fields";

export const credentialOperations = [
  defineOperation({
    id: "createCredential",
    summary: "Create credential",
    method: "POST",
    path: "/credentials",
    permission: "manage shared credentials",
    input: Type.Object({
      type: identifier({ title: "Type" }),
      name: displayName({ title: "Name" }),
      data: Type.Unsafe<unknown>({ type: "object" }),
    }),
    creates: true,
    run: ({ caller, input }, { credentials }) => credentials.create(caller, input),
  }),

  defineOperation({
    id: "listCredentials",
    summary: "List credentials",
    method: "GET",
    path: "/credentials",
    permission: "see credentials",
    input: Type.Object({ ...pageInput.properties, status: Type.Optional(credentialStatus) }),
    output: listOf(credentialSchema),
    run: ({ caller, input }, { credentials }) => credentials.list(caller, input),
  }),

  defineOperation({
    id: "getCredential",
    summary: "Get credential",
    method: "GET",
    path: "/credentials/:id",
    permission: "see credentials",
    input: noInput,
    run: ({ caller, id }, { credentials }) => credentials.get(caller.organizationId, id),
  }),

  defineOperation({
    id: "deleteCredential",
    summary: "Delete credential",
    method: "DELETE",
    path: "/credentials/:id",
    permission: "manage shared credentials",
    input: noInput,
    run: ({ caller, id }, { credentials }) => credentials.delete(caller.organizationId, id),
  }),

  defineOperation({
    id: "testCredential",
    summary: "Test credential",
    method: "POST",
    path: "/credentials/:id/test",
    permission: "manage shared credentials",
    input: noInput,
    async run({ caller, id, signal }, { credentials, catalog, pipeline }) {
      const { type, reference } = await credentials.get(caller.organizationId, id);
      const tool = catalog.providerOfCredential(type)?.credentialTest;
      if (!tool) throw new PatchbayError("not_found", `${type} credentials have no test.`);

      // Managing a credential includes testing it, whichever tools the caller may run.
      const tester = { ...caller, scopes: ["mcp:invoke" as const], providers: [tool.provider.id] };
      const outcome = await pipeline.call(
        { caller: tester, source: "rest", tool, signal },
        { credentials: { [type]: reference } },
      );
      if ("error" in outcome) throw outcome.error;
      return outcome.result.items[0];
    },
  }),
];
