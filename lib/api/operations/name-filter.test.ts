import { describe, expect, test } from "vitest";
import { newId } from "@/lib/infra/ids";
import { startAcme } from "@/testing/acme";

const { services, createTeam } = await startAcme();
const [{ owner }, other] = [await createTeam(), await createTeam()];

const NAMES = ["Ärger  desk", "100% sure", "Front DESK", "snake_case"];
const BODIES = {
  "/api-keys": { scopes: ["mcp:invoke"] },
  "/credentials": { type: "acme_oauth2", data: { accessToken: "another-token" } },
  "/workflows": { draft: true },
};
for (const [path, body] of Object.entries(BODIES)) {
  for (const name of NAMES) await owner.rest("POST", path, { ...body, name });
  await other.owner.rest("POST", path, { ...body, name: "Their desk" });
}

async function list(client, path, query) {
  const { body } = await client.rest("GET", `${path}?${new URLSearchParams(query)}`);
  return { names: body.items.map(({ name }) => name), cursor: body.nextCursor };
}

describe.each(Object.keys(BODIES))("%s", (path) => {
  test.for([
    [" desk ", ["Front DESK", "Ärger  desk"]],
    ["äRGER desk", ["Ärger  desk"]],
    ["%", ["100% sure"]],
    ["_", ["snake_case"]],
    ["nothing", []],
    [" ", expect.arrayContaining(NAMES)],
  ])("is filtered by the name %j", async ([name, names]) => {
    expect(await list(owner, path, { name })).toEqual({ names, cursor: null });
  });
});

test("matches are paged, however many other rows lie between them", async () => {
  const { owner } = await createTeam();
  const row = await services.database.credential.findFirst({
    where: { organizationId: owner.caller.organizationId },
  });
  const names = ["First desk", ...Array(2000).fill("Other"), "Second desk", "Third desk"];
  const data = names.map((name) => ({ ...row, id: newId(), name }));
  await services.database.credential.createMany({ data });

  const first = await list(owner, "/credentials", { name: "desk", limit: 2 });
  const second = await list(owner, "/credentials", { name: "desk", cursor: first.cursor });

  expect(first.names).toEqual(["Third desk", "Second desk"]);
  expect(second).toEqual({ names: ["First desk"], cursor: null });
});
