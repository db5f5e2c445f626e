import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Agent } from "@/testing/agent";
import { runCommand } from "@/testing/built-server";
import { isClustered } from "@/testing/storage";
import { SENT, startSlackTeam } from "./slack-team";
import { missingFromHistory, startWriteLoad } from "./write-load";

const ID = expect.stringMatching(/^[0-9a-f-]{36}$/);
const PASSWORD = { PATCHBAY_PASSWORD: "another long password" };

/** What a command refuses does not depend on the storage. */
const testOnce = test.skipIf(isClustered);

const { server, settings, admin, slack } = await startSlackTeam();

async function runForJson(args: string[], extraSettings = {}) {
  const result = await runCommand([...args, "--json"], { ...settings, ...extraSettings });
  expect(result.code, result.output).toBe(0);
  return JSON.parse(result.stdout);
}

function createOrganization(owner: string, extraSettings = {}) {
  return runForJson(["org", "create", "--name", "Support", "--owner", owner], extraSettings);
}

async function createAgent(org: string, ...options: string[]) {
  const printed = await runForJson(["key", "create", "--org", org, ...options]);
  expect(printed).toEqual({ id: ID, key: expect.any(String) });
  return new Agent(server.url, printed.key, printed.id);
}

const { organizationId } = await createOrganization("support@example.com", PASSWORD);

describe("org create", () => {
  test("needs no password for an owner who has an account, however the address is typed", async () => {
    const printed = await createOrganization(" Support@Example.com ");

    expect(printed).toEqual({ organizationId: ID });
    expect(printed.organizationId).not.toBe(organizationId);
  });

  testOnce.each([
    ["a new owner without a password", ["--owner", "new@example.com"], "", /PATCHBAY_PASSWORD/],
    ["a short password", ["--owner", "new@example.com"], "short", /password must be 8/],
    ["an owner that is no address", ["--owner", "support"], "", /email address/],
    ["a blank name", ["--owner", "support@example.com", "--name", " "], "", /"name"/],
    ["no owner", [], "", /--owner/],
  ])("refuses %s in one line", async (_what, options, password, message) => {
    const result = await runCommand(["org", "create", "--name", "Sales", ...options, "--json"], {
      ...settings,
      PATCHBAY_PASSWORD: password,
    });

    expect(result).toEqual({ code: 1, stdout: "", output: expect.stringMatching(message) });
    expect(result.output.trim()).not.toContain("\n");
  });
});

describe("key create", () => {
  test("makes a key that the running server accepts at once, with access ask", async () => {
    const agent = await createAgent(organizationId, "--scopes", "mcp:invoke,admin");

    expect((await agent.call("system_current_time")).items).toHaveLength(1);
    expect((await agent.rest("GET", "/api-keys")).body.items).toContainEqual(
      expect.objectContaining({ id: agent.keyId, scopes: ["mcp:invoke", "admin"], access: "ask" }),
    );
  });

  test("applies the access level and providers, however they are typed", async () => {
    const agent = await createAgent(
      ` ${organizationId.toUpperCase()} `,
      ...["--scopes", "mcp:invoke, admin,", "--access", "Read", "--providers", "Slack, system"],
    );

    expect((await agent.rest("GET", "/api-keys")).body.items).toContainEqual(
      expect.objectContaining({ id: agent.keyId, access: "read", providers: ["slack", "system"] }),
    );
  });

  test("prints the key on the last line without --json", async () => {
    const args = ["key", "create", "--org", organizationId, "--scopes", "mcp:invoke"];
    const key = (await runCommand(args, settings)).stdout.trim().split("\n").at(-1) ?? "";

    expect((await new Agent(server.url, key, "").call("system_current_time")).items).toHaveLength(
      1,
    );
  });

  testOnce.each([
    ["an unknown organization", ["--org", randomUUID()], /no organization with the id/],
    ["an organization's name for its id", ["--org", "Support"], /no organization with the id/],
    ["an unknown scope", ["--scopes", "invoke"], /scopes.*mcp:invoke/],
    ["no scope", ["--scopes", ""], /scopes/],
    ["an unknown access level", ["--access", "write"], /access.*read.*ask.*full/],
    ["an empty access level", ["--access", " "], /--access.*empty/],
    ["an unknown provider", ["--providers", "slak"], /no provider "slak".*slack/],
    ["an empty list of providers", ["--providers", ""], /providers/],
    ["an empty expiry", ["--expires-at", ""], /--expires-at.*empty/],
    ["an expiry in the past", ["--expires-at", "2020-01-01T00:00:00Z"], /in the future/],
  ])("refuses %s in one line", async (_what, options, message) => {
    const valid = ["key", "create", "--org", organizationId, "--scopes", "mcp:invoke", "--json"];
    const result = await runCommand([...valid, ...options], settings);

    expect(result).toEqual({ code: 1, stdout: "", output: expect.stringMatching(message) });
    expect(result.output.trim()).not.toContain("\n");
  });
});

test.each([
  ["/slack/mcp", "1712345678.000100"],
  ["/mcp", "1712345678.000200"],
])("a default key is held on %s until an admin key approves", async (path, messageId) => {
  const own = (await admin.rest("GET", "/me")).body.organization.id;
  const agent = await createAgent(own, "--scopes", "mcp:invoke");
  const approver = await createAgent(own, "--scopes", "admin");
  const call = { name: "slack_delete_message", arguments: { channel: "C012AB3CD", messageId } };
  const remove = () =>
    path === "/mcp"
      ? agent.call("call_write_tool", call, { server: "" })
      : agent.call(call.name, call.arguments);
  const sent = () => slack.requests.filter(({ json }) => json?.ts === messageId).length;

  expect((await remove()).error).toMatch(/^approval_required: /);
  const { items } = (await approver.rest("GET", "/approvals")).body;
  expect(items).toMatchObject([{ tool: call.name, arguments: call.arguments }]);
  await approver.rest("POST", `/approvals/${items[0].id}`, { decision: "approve" });
  expect(sent()).toBe(0);

  expect([await remove(), await remove()]).toMatchObject([SENT, { ...SENT, replayed: true }]);
  expect(sent()).toBe(1);
});

test("both commands work while the server writes history, which loses nothing", async () => {
  const load = startWriteLoad(admin);
  await expect.poll(() => load.answered.length, { timeout: 20_000 }).toBeGreaterThan(20);

  const agents = await Promise.all(
    ["sales", "finance"].map(async (team) => {
      const created = await createOrganization(`${team}@example.com`, PASSWORD);
      return createAgent(created.organizationId, "--scopes", "mcp:invoke");
    }),
  ).finally(load.stop);

  expect(await load.ended).toEqual([]);
  expect(await missingFromHistory(admin, load.answered)).toEqual([]);
  for (const agent of agents) {
    expect((await agent.call("system_current_time")).items).toHaveLength(1);
  }
}, 60_000);
