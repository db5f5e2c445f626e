import { describe, expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { PETS_TOKEN, petsIn, startWithPetStore } from "@/testing/imports";
import { OAuthApp } from "@/testing/oauth-app";
import { approvalPath } from "@/testing/person";
import { petStore, reading } from "@/testing/pet-store";
import { chain, saveWorkflow, step } from "@/testing/workflows";

const patchbay = await startWithPetStore();
const { vendor, teamWithPets, services } = patchbay;
const elsewhere = await startFakeVendor();

const toolsOf = async (agent, server = "pets") =>
  (await agent.listTools(server)).map(({ name }) => name);
const again = async ({ owner }, openapi) =>
  services.imports.previews.create(owner.caller, await petsIn(openapi));
const apply = ({ admin }, { id }, choices) =>
  admin.rest("POST", `/import-previews/${id}/apply`, choices);
const edit = ({ admin }, ...operations) => admin.rest("PATCH", "/providers/pets", { operations });
const touched = (items) => items.map(({ kind, name, tools }) => [kind, name, ...tools].join(" "));

const SECOND_VERSION = petStore(vendor.url, {
  "/pets": reading("listAllPets", "List every pet"),
  "/toys": reading("listToys"),
});

describe("importing again", () => {
  test("shows what changed and what that touches, and changes nothing until applied", async () => {
    const team = await teamWithPets();
    const { admin, owner } = team;
    await edit(team, { key: "GET /pets", action: "browse", hints: { destructive: false } });
    await saveWorkflow(owner, {
      ...chain(step("a", "pets_add_pet", { name: "Rex" })),
      name: "Adopt",
    });
    await owner.rest("POST", "/toolsets", { name: "Shop", tools: ["pets_browse"] });
    await team.createAgent({ name: "Careful", policy: { tools: { pets_add_pet: "ask" } } });
    await team.createAgent({ name: "Untouched", policy: { tools: { pets_delete_pet: "deny" } } });

    const preview = await again(team, SECOND_VERSION);

    expect(preview.operations).toMatchObject([
      { key: "GET /pets", change: "changed", changed: ["description"], action: "browse" },
      { key: "DELETE /pets/{id}", change: "none" },
      { key: "GET /toys", change: "added" },
      { key: "POST /pets", change: "removed" },
    ]);
    expect(touched(preview.touches)).toEqual([
      "workflow Adopt pets_add_pet",
      "toolset Shop pets_browse",
      "key Careful pets_add_pet",
      "key Careful pets_list_toys",
    ]);
    const detail = await admin.rest(
      "GET",
      `/import-previews/${preview.id}/operation?key=GET /pets`,
    );
    expect(detail.body).toMatchObject({
      before: { title: "List pets" },
      after: { title: "List every pet" },
    });
    expect(await toolsOf(admin)).toEqual(["pets_add_pet", "pets_browse", "pets_delete_pet"]);

    const { body } = await apply(team, preview);

    expect(await toolsOf(admin)).toEqual(["pets_browse", "pets_delete_pet", "pets_list_toys"]);
    expect(body.operations[0].title).toBe("List every pet");
    expect(body.operations[0].hints).toEqual({ destructive: false });
    expect((await admin.call("pets_list_toys")).items).toEqual([{ name: "Rex" }]);
    expect((await apply(team, preview)).status).toBe(404);
  });

  test.each([
    ["/pets/{petId}", "removePet", "rehome"],
    ["/v2/pets/{id}", "deletePet", "rehome"],
    ["/v2/pets/{id}", "deletePet", "release"],
  ])(
    "keeps a denial when its operation moves to %s as %s, named %s",
    async (path, operationId, action) => {
      const team = await teamWithPets();
      await edit(team, { key: "DELETE /pets/{id}", action: "rehome" });
      const agent = await team.createAgent({ policy: { tools: { pets_rehome: "deny" } } });
      const paths = { "/pets/{id}": undefined, [path]: { delete: { operationId } } };
      const preview = await again(team, petStore(vendor.url, paths));
      const key = `DELETE ${path}`;
      expect(preview.operations.at(-1)).toMatchObject({ key, change: "changed", action: "rehome" });

      await apply(team, preview, { operations: [{ key, action }] });

      expect(await toolsOf(team.admin)).toContain(`pets_${action}`);
      expect(await toolsOf(agent)).toEqual(["pets_add_pet", "pets_list_pets"]);
    },
  );

  const GONE = { "/pets/{id}": undefined };
  const REPLACED = { ...GONE, "/animals/{id}": { delete: { operationId: "release" } } };
  const DECLINED = { unlisted: "take", operations: [{ key: "DELETE /pets/{id}", take: false }] };
  test.for([
    ["at once", [[REPLACED]]],
    ["one import later", [[GONE], [REPLACED]]],
    ["while the old tool is kept", [[REPLACED, DECLINED]]],
    ["and is taken later", [[REPLACED, { operations: [{ key: "DELETE /pets/{id}" }] }]]],
  ])("passes a denial on when its path and name both change %s", async ([, rounds]) => {
    const team = await teamWithPets();
    const agent = await team.createAgent({ policy: { tools: { pets_delete_pet: "deny" } } });
    const other = await team.createAgent({ policy: { tools: { pets_add_pet: "deny" } } });
    await toolsOf(agent);

    for (const [paths, choices] of rounds) {
      await apply(team, await again(team, petStore(vendor.url, paths)), choices);
    }
    await edit(team, { key: "DELETE /animals/{id}", take: true });

    expect(await toolsOf(agent)).toEqual(["pets_add_pet", "pets_list_pets"]);
    expect(await toolsOf(other)).toContain("pets_release");
  });

  test("never applies a preview that a later one has replaced", async () => {
    const team = await teamWithPets();
    const first = await again(team, SECOND_VERSION);
    await again(team, petStore(elsewhere.url));
    expect((await apply(team, first)).body.detail).toContain("replaced by a later one");
  });

  test("carries no secret and no approval to another address", async () => {
    const team = await teamWithPets();
    const { admin, credential, owner } = team;
    const path = `/credentials/${credential.id}`;
    const named = { credentials: { pets_api: credential.reference } };
    const asking = await team.createAgent({ access: "ask" });
    const approval = approvalPath(await asking.call("pets_delete_pet", { id: "7" }));
    const preview = await again(team, petStore(elsewhere.url));
    expect(preview.formerBaseUrl).toContain(vendor.url);
    expect(touched(preview.touches)).toEqual(["credential Main"]);
    await apply(team, preview);
    elsewhere.answer({ json: {} });

    await admin.rest("PATCH", path, { data: { token: "" } });
    expect((await admin.call("pets_list_pets")).error).toMatch(/^credential_required/);
    expect((await admin.call("pets_list_pets", named)).error).toContain("for another address");
    expect((await admin.rest("GET", path)).body.status).toBe("failing");
    expect((await owner.rest("GET", approval)).body.status).toBe("expired");
    expect(elsewhere.requests).toEqual([]);

    await admin.rest("PATCH", path, { data: { token: "entered-again-77" } });
    await admin.call("pets_list_pets", named);
    expect(elsewhere.requests[0].headers.authorization).toBe("Bearer entered-again-77");
  });
});

test("a credential that is connected again after a move is for the new address", async () => {
  const team = await teamWithPets();
  await apply(team, await again(team, petStore(elsewhere.url)));
  const [tokens, connection] = [{ token: "connected-again-77" }, { appClientId: "client" }];
  await services.credentials.reconnect(team.owner.caller, team.credential.id, tokens, connection);
  elsewhere.answer({ json: {} });
  await team.admin.call("pets_list_pets");
  expect(elsewhere.requests[0].headers.authorization).toBe("Bearer connected-again-77");
});

test("a source that is read by itself has one review waiting, while it differs", async () => {
  const { organizationId } = await teamWithPets();
  const { store, previews } = services.imports;
  const { kept } = await store.get(organizationId, "pets");
  const offer = (tools) =>
    previews.offer(organizationId, { kind: "openapi", reading: { ...kept, tools } });

  const id = await offer(kept.tools.slice(1));
  expect(await offer(kept.tools.slice(1))).toBe(id);
  expect(await offer(kept.tools.slice(2))).not.toBe(id);
  expect(await offer(kept.tools)).toBeUndefined();
  expect(await services.database.importPreview.count({ where: { organizationId } })).toBe(0);
});

describe("renaming a tool", () => {
  test("takes its policies and toolsets along, even when two swap names", async () => {
    const team = await teamWithPets();
    const rule = { tool: "pets_add_pet", field: "name", schema: { const: "Rex" } };
    const policy = { tools: { pets_delete_pet: "deny" }, arguments: [rule] };
    const agent = await team.createAgent({ policy });
    await team.owner.rest("POST", "/toolsets", { name: "Shop", tools: ["pets_list_pets"] });
    await toolsOf(agent, "toolset-shop");

    await edit(
      team,
      { key: "DELETE /pets/{id}", action: "list_pets" },
      { key: "GET /pets", action: "delete_pet" },
      { key: "POST /pets", action: "adopt" },
    );

    expect(await toolsOf(agent)).toEqual(["pets_adopt", "pets_delete_pet"]);
    expect(await toolsOf(agent, "toolset-shop")).toEqual(["pets_delete_pet"]);
    expect((await agent.call("pets_adopt", { name: "Tom" })).error).toMatch(/^forbidden/);
  });

  test("keeps its denial when it was left out in between", async () => {
    const team = await teamWithPets();
    const agent = await team.createAgent({ policy: { tools: { pets_delete_pet: "deny" } } });
    await edit(team, { key: "DELETE /pets/{id}", take: false });
    await edit(team, { key: "DELETE /pets/{id}", take: true, action: "rehome" });
    expect(await toolsOf(team.admin)).toContain("pets_rehome");
    expect(await toolsOf(agent)).not.toContain("pets_rehome");
  });

  test("leaves a denial with the left-out tool whose name it takes", async () => {
    const team = await teamWithPets();
    const agent = await team.createAgent({ policy: { tools: { pets_delete_pet: "deny" } } });
    await edit(team, { key: "DELETE /pets/{id}", take: false });
    await edit(team, { key: "GET /pets", action: "delete_pet" });
    await edit(team, { key: "DELETE /pets/{id}", take: true });
    expect(await toolsOf(team.admin)).toContain("pets_delete_pet_2");
    expect(await toolsOf(agent)).toEqual(["pets_add_pet", "pets_delete_pet"]);
  });

  test("ends an announcement through it", async () => {
    const team = await teamWithPets();
    const announcement = { tool: "pets_add_pet", messageField: "name" };
    const { owner } = team;
    expect((await owner.rest("POST", "/approvals/announcement", announcement)).status).toBe(200);
    await edit(team, { key: "POST /pets", action: "adopt" });
    expect((await owner.rest("GET", "/approvals/announcement")).body.announcement).toBeNull();
  });

  test("is refused while a workflow runs it", async () => {
    const team = await teamWithPets();
    await saveWorkflow(team.owner, { ...chain(step("a", "pets_list_pets")), name: "Count" });
    const { body } = await edit(team, { key: "GET /pets", action: "browse" });
    expect(body.detail).toContain('The workflow "Count" runs pets_list_pets');
  });
});

test.each([
  [{ providers: { pets: "deny" }, tools: { pets_list_pets: "allow" } }, []],
  [{ otherwise: "deny", tools: { pets_list_pets: "ask" } }, []],
  [{ tools: { pets_delete_pet: "deny" } }, ["pets_add_pet", "pets_list_pets"]],
  [
    { arguments: [{ provider: "pets", field: "name", schema: { const: "Rex" } }] },
    ["pets_add_pet"],
  ],
])("deleting a provider and importing it anew does not loosen %j", async (policy, tools) => {
  const team = await teamWithPets();
  const agent = await team.createAgent({ policy });
  await team.admin.rest("DELETE", "/providers/pets");
  await services.imports.add(team.owner.caller, await petsIn(petStore(vendor.url)), {});
  expect(await toolsOf(agent)).toEqual(tools);
});

test("a later provider inherits no access from a deleted one with its id", async () => {
  const team = await teamWithPets();
  const { admin, owner } = team;
  const limited = await team.createAgent({ name: "Limited", providers: ["pets"] });
  const policy = { otherwise: "deny", tools: { pets_list_pets: "allow" } };
  const excepted = await team.createAgent({ name: "Excepted", policy });
  const app = await OAuthApp.register(patchbay, "pets");
  const { agent: granted } = await app.connect(owner.caller);
  await owner.rest("POST", "/toolsets", { name: "Shop", tools: ["pets_list_pets"] });
  await saveWorkflow(owner, { ...chain(step("a", "pets_list_pets")), name: "Count" });
  const announcement = { tool: "pets_add_pet", messageField: "name" };
  expect((await owner.rest("POST", "/approvals/announcement", announcement)).status).toBe(200);
  const editor = await team.addMember("editor");
  await editor.addCredential("pets_api", { token: PETS_TOKEN }, "Mine", "private");
  expect(
    touched((await admin.rest("GET", "/providers/pets/dependents")).body.items).sort(),
  ).toEqual([
    expect.stringMatching(/^app /),
    "credential A private credential",
    "credential Main",
    "key Excepted pets_list_pets",
    "key Limited",
    "toolset Shop pets_list_pets",
    "workflow Count pets_list_pets",
  ]);

  expect((await admin.rest("DELETE", "/providers/pets")).status).toBe(204);
  expect((await admin.rpc("pets", "tools/list", {})).status).toBe(404);
  const direct = services.imports.add(owner.caller, await petsIn(petStore(elsewhere.url)), {});
  await expect(direct).rejects.toThrow('"Count" still names pets_list_pets');
  const preview = await again(team, petStore(elsewhere.url));
  expect(touched(preview.touches)).toEqual(["workflow Count pets_list_pets"]);
  await apply(team, preview);

  expect(await toolsOf(admin)).toHaveLength(3);
  for (const agent of [limited, excepted]) expect(await toolsOf(agent)).toEqual([]);
  expect(await toolsOf(limited, "system")).toEqual([]);
  expect(await toolsOf(admin, "toolset-shop")).toEqual([]);
  expect((await owner.rest("GET", "/approvals/announcement")).body.announcement).toBeNull();
  expect(await app.statusOf(granted.key, "pets")).toBe(401);
  expect((await editor.rest("GET", "/credentials")).body.items).toEqual([]);
});

test("an import whose id a later release takes is kept, and its secret is not sent", async () => {
  const { admin, organizationId, credential } = await teamWithPets();
  const { database, catalogs, credentials } = services;
  // As an earlier release, which had no Slack provider, would have stored them.
  const where = { organizationId };
  await database.import.updateMany({ where, data: { providerId: "slack" } });
  await database.credential.updateMany({ where, data: { type: "slack_oauth2" } });
  await Promise.all([catalogs.forget(organizationId), credentials.forget(organizationId)]);

  const named = { credentials: { slack_oauth2: credential.reference } };
  expect((await admin.call("slack_list_channels")).error).toMatch(/^credential_required/);
  expect((await admin.call("slack_list_channels", named)).error).toContain("for another address");
  expect(vendor.requests).toEqual([]);
  const { body } = await admin.rest("GET", "/providers/slack");
  expect(body).toMatchObject({ isHidden: true, toolCount: 3 });

  const own = await admin.addCredential("slack_oauth2", { accessToken: "planted-77" }, "Own");
  await admin.rest("DELETE", "/providers/slack");
  expect((await admin.rest("GET", "/credentials")).body.items).toMatchObject([{ id: own.id }]);
});
