import { describe, expect, test } from "vitest";
import { MIB } from "@/lib/infra/sizes";
import { PETS_TOKEN, petsIn, startWithPetStore } from "@/testing/imports";
import { OAuthApp } from "@/testing/oauth-app";
import { approvalPath } from "@/testing/person";
import { petStore, reading } from "@/testing/pet-store";
import { chain, runWorkflow, step } from "@/testing/workflows";

const patchbay = await startWithPetStore();
const { vendor, url, createTeam, teamWithPets } = patchbay;

const TOOLS = ["pets_add_pet", "pets_delete_pet", "pets_list_pets"];
const openapi = petStore(vendor.url);
const names = (items) => items.map(({ name }) => name);
const serversFor = async (headers) =>
  (await (await fetch(`${url}/servers`, { headers })).json()).servers.map(({ id }) => id);

describe("an imported provider", async () => {
  const team = await teamWithPets();
  const { admin, owner } = team;

  test("is called with its credential, and is in history and the audit log", async () => {
    vendor.answer({ json: { name: "Rex" } });
    expect(await admin.call("pets_add_pet", { name: "Rex" })).toEqual({ items: [{ name: "Rex" }] });
    expect(vendor.requests).toMatchObject([
      { method: "POST", path: "/pets", headers: { authorization: `Bearer ${PETS_TOKEN}` } },
    ]);
    const history = await admin.rest("GET", "/executions?tool=pets_add_pet");
    expect(history.body.items).toMatchObject([{ provider: "pets", status: "succeeded" }]);
    expect((await admin.rest("GET", "/audit-events?subject=provider")).body.items).toMatchObject([
      { action: "provider.imported", detail: `3 tools at ${vendor.url}` },
    ]);
  });

  test("is in every list of tools, and in search", async () => {
    expect(names(await admin.listTools("pets"))).toEqual(TOOLS);
    expect(names((await admin.rest("GET", "/tools?provider=pets")).body.items)).toEqual(TOOLS);
    expect((await admin.rest("GET", "/providers?tools=false")).body.items).toContainEqual(
      expect.objectContaining({ id: "pets", isImported: true, toolCount: 3, tools: [] }),
    );
    const found = await admin.call("search_tools", { query: "remove a pet" }, { server: "" });
    expect(found.items[0].name).toBe("pets_delete_pet");
    expect(await serversFor({ "x-api-key": admin.key })).toContain("pets");
  });

  test("serves an app that signs in with OAuth, at its own URL and at /mcp", async () => {
    const own = await (await OAuthApp.register(patchbay, "pets")).connect(owner.caller);
    expect((await own.agent.call("pets_list_pets")).error).toBeUndefined();
    const all = await (await OAuthApp.register(patchbay, "")).connect(owner.caller);
    const read = await all.agent.call("call_read_tool", { name: "pets_list_pets" }, { server: "" });
    expect(read.items).toEqual([{ name: "Rex" }]);
  });

  test.for([
    [{ access: "read" }, ["pets_list_pets"]],
    [{ providers: ["pets"] }, TOOLS],
    [{ providers: ["slack"] }, []],
    [
      { policy: { providers: { pets: "deny" }, tools: { pets_add_pet: "allow" } } },
      ["pets_add_pet"],
    ],
  ])("shows a key with %j only %j", async ([settings, tools]) => {
    const agent = await team.createAgent(settings);
    expect(names(await agent.listTools("pets"))).toEqual(tools);
    expect((await serversFor({ "x-api-key": agent.key })).includes("pets")).toBe(tools.length > 0);
  });

  test("waits for approval before it deletes", async () => {
    const agent = await team.createAgent({ access: "ask" });
    vendor.answer({ status: 204 });
    const path = approvalPath(await agent.call("pets_delete_pet", { id: "7" }));
    expect(vendor.requests).toEqual([]);
    await owner.rest("POST", path, { decision: "approve" });
    expect((await agent.call("pets_delete_pet", { id: "7" })).error).toBeUndefined();
    expect(vendor.requests).toMatchObject([{ method: "DELETE", path: "/pets/7" }]);
  });

  test("works in a toolset and in a workflow", async () => {
    vendor.answer({ json: { name: "Rex" } });
    await owner.rest("POST", "/toolsets", { name: "Shop", tools: ["pets_list_pets"] });
    expect(names(await admin.listTools("toolset-shop"))).toEqual(["pets_list_pets"]);
    const flow = chain(step("add", "pets_add_pet", { name: "{{trigger.name}}" }));
    expect((await runWorkflow(owner, flow, [{ name: "Tom" }])).status).toBe("succeeded");
    expect(vendor.requests).toMatchObject([{ json: { name: "Tom" } }]);
  });

  test("does not exist for another organization, or for a stranger", async () => {
    const other = (await createTeam()).admin;
    for (const headers of [{}, { "x-api-key": other.key }, { "x-api-key": "wrong" }]) {
      expect(await serversFor(headers)).not.toContain("pets");
    }
    for (const path of ["/providers", "/imports", "/tools", "/search?query=pet", "/openapi.json"]) {
      expect(JSON.stringify((await other.rest("GET", path)).body)).not.toContain("pets_");
    }
    expect((await other.rpc("pets", "tools/list", {})).status).toBe(404);
    expect((await other.rest("POST", "/tools/pets_list_pets", {})).status).toBe(404);
    await expect(other.addCredential("pets_api", { token: "a" })).rejects.toThrow("must be one of");
  });
});

describe("importing", async () => {
  const { admin, owner } = await createTeam();
  const add = (input) => admin.rest("POST", "/providers", { id: "shop", ...input });

  test("takes only the listed operations, under the given names and hints", async () => {
    const operations = [{ key: "GET /pets", action: " Browse ", hints: { destructive: false } }];
    const { status, body } = await add({ id: " Few ", openapi, operations });
    expect([status, body.id, body.toolCount]).toEqual([201, "few", 1]);
    const [tool, ...others] = await admin.listTools("few");
    expect([tool.name, tool.annotations.readOnlyHint, others]).toEqual([
      "few_browse",
      undefined,
      [],
    ]);
  });

  test("lists what it skipped, with the reason", async () => {
    const paths = { "/odd": { get: { parameters: [{ $ref: "#/nowhere" }] } } };
    const { body } = await add({ id: "odd", openapi: petStore(vendor.url, paths) });
    expect(body).toMatchObject({
      toolCount: 3,
      skipped: [{ key: "GET /odd", reason: expect.stringContaining("nowhere") }],
    });
  });

  test("fetches a URL through a redirect, and again with its address and field names", async () => {
    vendor.answer({ status: 302, headers: { location: "/v2.json" } }, { body: openapi });
    const baseUrl = `${vendor.url}/staging`;
    expect((await add({ id: "fetched", url: `${vendor.url}/v1.json`, baseUrl })).status).toBe(201);
    const later = JSON.parse(petStore(vendor.url, { "/toys": reading("listToys") }));
    later.paths["/pets"].post.parameters = [{ name: "name", in: "query" }];
    vendor.answer({ json: later });
    const { body } = await admin.rest("POST", "/providers/fetched/previews");
    const post = await admin.rest("GET", `/import-previews/${body.id}/operation?key=POST /pets`);
    expect(Object.keys(post.body.after.input.properties)).toEqual(["queryName", "name"]);
    expect(body.operations.at(-1)).toMatchObject({ key: "GET /toys", change: "added" });
    expect([body.baseUrl, body.formerBaseUrl]).toEqual([expect.stringContaining(baseUrl), null]);
  });

  test("does not keep a URL that holds a secret", async () => {
    vendor.answer({ body: openapi });
    const { body } = await add({ id: "signed", url: `${vendor.url}/v1.json?token=planted-77` });
    expect([body.toolCount, body.sourceUrl]).toEqual([3, null]);
  });

  test.for([
    ["an error page", { status: 404 }, "answered 404"],
    ["another encoding", { body: Buffer.from("caf\xe9", "latin1") }, "not UTF-8"],
    ["a broken connection", "reset", "did not answer"],
    ["too much", { body: Buffer.alloc(33 * MIB) }, "at most 32 MiB"],
  ])("says so if a URL gives %s", async ([, reply, detail]) => {
    vendor.answer(reply);
    expect((await add({ url: vendor.url })).body.detail).toContain(detail);
  });

  test("fetches nothing from a private address that is not allowed", async () => {
    const guarded = await startWithPetStore({ PATCHBAY_ALLOWED_PRIVATE_HOSTS: "" });
    const description = { id: "shop", url: guarded.vendor.url };
    const { body } = await (await guarded.createTeam()).admin.rest(
      "POST",
      "/providers",
      description,
    );
    expect(body.detail).toContain("PATCHBAY_ALLOWED_PRIVATE_HOSTS");
    expect(guarded.vendor.requests).toEqual([]);
  });

  test.for([
    [{}, "Give either"],
    [{ openapi, url: vendor.url }, "Give either"],
    [{ url: "ftp://example.com/api.json" }, "must start with https://"],
    [{ openapi: JSON.parse("[".repeat(70) + "]".repeat(70)) }, "nested more than 64"],
    [{ id: "github", openapi }, "built-in provider"],
    [{ openapi, operations: [] }, "No operation is taken"],
  ])("refuses input %#", async ([input, detail]) => {
    const { status, body } = await add(input);
    expect([status, body.detail]).toEqual([400, expect.stringContaining(detail)]);
  });

  test("lets only one of two imports at once have an id", async () => {
    const source = await petsIn(openapi);
    const attempts = [1, 2].map(() => patchbay.services.imports.add(owner.caller, source, {}));
    const outcomes = (await Promise.allSettled(attempts)).map(({ reason }) => reason?.message);
    expect(outcomes.sort()).toEqual([expect.stringContaining("already imported"), undefined]);
  });

  test("takes a body of 14 MB, but only here and only from an admin", async () => {
    const large = {
      id: "large",
      openapi: openapi.replace("Pet Store", "Café") + " ".repeat(14_000_000),
    };
    const agent = await (await createTeam()).createAgent({ scopes: ["mcp:invoke"] });
    expect((await agent.rest("POST", "/providers", large)).status).toBe(403);
    expect((await admin.rest("POST", "/toolsets", large)).status).toBe(413);
    expect((await add(large)).body.name).toBe("Café");
    expect((await add({ openapi: " ".repeat(41 * MIB) })).body.detail).toContain("than 40 MiB");
  });
});
