import { beforeEach, expect, test } from "vitest";
import { startAcme } from "@/testing/acme";

const { vendor, createTeam } = await startAcme();
const { admin, createAgent } = await createTeam();
beforeEach(() => vendor.answer({ json: { text: "done" } }));

const UNKNOWN = /^-32602: Unknown tool/;
const ASKS = /^approval_required: /;
const RUNS = /^ran$/;

test.each([
  ["read", "acme_read", RUNS],
  ["read", "acme_write", UNKNOWN],
  ["read", "acme_erase", UNKNOWN],
  ["read", "acme_unhinted", UNKNOWN],
  ["ask", "acme_read", RUNS],
  ["ask", "acme_write", RUNS],
  ["ask", "acme_erase", ASKS],
  ["ask", "acme_unhinted", ASKS],
  ["full", "acme_erase", RUNS],
  ["full", "acme_unhinted", RUNS],
] as const)("%s access to %s: %s", async (access, tool, expected) => {
  const agent = await createAgent({ access });

  expect((await agent.call(tool)).error ?? "ran").toMatch(expected);

  expect(vendor.requests).toHaveLength(expected === RUNS ? 1 : 0);
  const names = (await agent.listTools("acme")).map(({ name }: { name: string }) => name);
  expect(names.includes(tool)).toBe(expected !== UNKNOWN);
  const status = expected === RUNS ? "succeeded" : "refused";
  expect(await admin.history(1)).toMatchObject([{ tool, status, caller: { id: agent.keyId } }]);
});

test("a forbidden tool looks like an unknown one, even given bad arguments", async () => {
  const agent = await createAgent({ access: "read" });
  const forbidden = await agent.call("acme_write", { misspelt: 1 });
  const unknown = await agent.call("acme_absent", { misspelt: 1 });
  expect(forbidden.error).toBe(unknown.error?.replace("acme_absent", "acme_write"));
});

test("a server serves neither another provider's tools nor its credential test", async () => {
  for (const name of ["system_current_time", "acme_test_credential"]) {
    const { error } = await (await admin.rpc("acme", "tools/call", { name })).json();
    expect(error.code).toBe(-32602);
  }
});

test("a key without mcp:invoke lists nothing, and hears the same of every tool", async () => {
  const agent = await createAgent({ scopes: ["admin", "platform:write", "workflows:trigger"] });
  expect(await agent.listTools("acme")).toEqual([]);
  for (const tool of ["acme_read", "acme_absent"]) {
    const { error } = await agent.call(tool, { misspelt: 1 });
    expect(error).toBe("forbidden: To run tools, a key needs the mcp:invoke scope.");
  }
});

test("a key with a provider list gets those providers only", async () => {
  const agent = await createAgent({ providers: ["System"] });
  expect((await agent.call("system_current_time")).items).toHaveLength(1);
  expect((await agent.call("acme_read")).error).toMatch(UNKNOWN);
  expect(await agent.listTools("acme")).toEqual([]);
});

test.each([
  ["read", undefined, false],
  ["ask", undefined, false],
  ["full", undefined, true],
  ["read", "http", true],
  ["full", "acme", false],
] as const)("%s access with the provider %s gets http: %s", async (access, provider, has) => {
  const agent = await createAgent({ access, providers: provider && [provider] });
  expect((await agent.listTools("http")).length > 0).toBe(has);
  expect((await agent.call("http_get")).error).toMatch(has ? /"url" is required/ : UNKNOWN);
});
