import { beforeEach, describe, expect, test, vi } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";

const allowed = await startFakeVendor("127.0.0.1");
const barred = await startFakeVendor("127.0.0.2");
const resolver = vi.fn();
const env = { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1, intranet.test" };
const { admin, createAgent } = await (await startPatchbay({ env, resolver })).createTeam();

const get = (url) => admin.call("http_get", { url });
const answers = (...addresses) => addresses.map((address) => ({ address, family: 4 }));
const redirectTo = (location, status = 302) => ({ status, headers: { location } });

beforeEach(() => {
  allowed.answer({ body: "allowed" });
  barred.answer({ body: "barred" });
  resolver.mockReset().mockResolvedValue(answers("127.0.0.2"));
});

test("loopback is refused until the operator allows it", async () => {
  const team = await (await startPatchbay()).createTeam();
  const { error } = await team.admin.call("http_get", { url: allowed.url });
  expect(error).toMatch(/^forbidden: .*PATCHBAY_ALLOWED_PRIVATE_HOSTS=127\.0\.0\.1$/);
  expect(allowed.requests).toEqual([]);
  expect((await get(allowed.url)).items).toMatchObject([{ body: "allowed" }]);
});

test.each(["127.0.0.2", "127.2", "2130706434", "0x7f.0.0.2", "[::ffff:127.0.0.2]", "app.test"])(
  "%s is refused before anything is sent",
  async (host) => {
    expect((await get(`http://${host}:${barred.port}`)).error).toMatch(/^forbidden: /);
    expect(barred.requests).toEqual([]);
  },
);

test("a name that the operator allows is reached", async () => {
  const { items } = await get(`http://Intranet.test:${barred.port}`);
  expect(items).toMatchObject([{ body: "barred" }]);
});

test("a refused address is not tried when the permitted one does not answer", async () => {
  resolver.mockResolvedValue(answers("127.0.0.2", "127.0.0.1"));
  const { error } = await get(`http://mixed.test:${barred.port}`);
  expect(error).toContain("ECONNREFUSED 127.0.0.1");
  expect(barred.requests).toEqual([]);
});

test("the connection uses the answer that was checked, and the next is checked again", async () => {
  resolver.mockResolvedValueOnce(answers("127.0.0.1"));
  allowed.answer({ body: "allowed", headers: { connection: "close" } });
  const url = `http://changing.test:${allowed.port}`;

  expect((await get(url)).items).toMatchObject([{ body: "allowed" }]);
  expect(resolver).toHaveBeenCalledTimes(1);
  expect((await get(url)).error).toMatch(/^forbidden: changing\.test /);
});

test("a name that does not resolve is named", async () => {
  resolver.mockRejectedValue(new Error("getaddrinfo ENOTFOUND"));
  expect((await get(`http://missing.test:${allowed.port}`)).error).toMatch(
    /^upstream_error: The connection to missing\.test:\d+ failed: getaddrinfo ENOTFOUND/,
  );
});

test.each([
  [301, "127.0.0.2"],
  [302, "app.test"],
  [303, "127.2"],
  [307, "app.test"],
  [308, "127.0.0.2"],
])("a later %i redirect to %s is checked too", async (status, host) => {
  allowed.answer(redirectTo("/next"), redirectTo(`//${host}:${barred.port}/`, status));
  expect((await get(allowed.url)).error).toMatch(/^forbidden: /);
  expect(allowed.requests).toHaveLength(2);
  expect(barred.requests).toEqual([]);
});

describe("a policy's rule on the URL", () => {
  const schema = { pattern: `^http://127\\.0\\.0\\.1:${allowed.port}/open/.*$` };
  const agentWith = (rule) =>
    createAgent({ policy: { arguments: [{ ...rule, field: "url", schema }] } });
  const url = `${allowed.url}/open/a`;

  test.each([
    ["http_get", { provider: "http" }],
    ["files_import_url", { provider: "http" }],
    ["files_import_url", { tool: "files_import_url" }],
  ])("holds for each redirect of %s, given for %j", async (tool, rule) => {
    const agent = await agentWith(rule);
    for (const target of [`http://intranet.test:${barred.port}/open/a`, `${allowed.url}/shut`]) {
      allowed.answer(redirectTo("/open/b"), redirectTo(target));
      const { error } = await agent.call(tool, { url });
      expect(error).toContain(`forbidden: The address leads to ${target}, and a policy says`);
      expect([allowed.requests.length, barred.requests.length]).toEqual([2, 0]);
    }
    allowed.answer(redirectTo("/open/b"), { body: "open" });
    expect((await agent.call(tool, { url })).items).toHaveLength(1);
  });

  test("keeps a write from being sent on", async () => {
    allowed.answer(redirectTo("/shut", 307));
    const agent = await agentWith({ provider: "http" });
    const { error } = await agent.call("http_request", { method: "POST", url });
    expect([error, allowed.requests.length]).toEqual([expect.stringMatching(/a policy says/), 1]);
  });

  describe.each(["http_get", "files_import_url"])("of %s", (tool) => {
    test.each(["../shut", "%2e%2E/shut", "..\\shut", "../"])("sees through %s", async (path) => {
      allowed.answer({ body: "shut" });
      const agent = await agentWith({ tool });
      const { error } = await agent.call(tool, { url: `${allowed.url}/open/${path}` });
      expect([error, allowed.requests]).toEqual([expect.stringMatching(/^forbidden: /), []]);
    });
  });
});

test("a redirect loop ends", async () => {
  allowed.answer(redirectTo("/again"));
  expect((await get(allowed.url)).error).toContain("redirected more than 5 times");
  expect(allowed.requests).toHaveLength(6);
});

test("a redirect that is not to the web is returned, not followed", async () => {
  allowed.answer(redirectTo("mailto:owner@example.com"));
  expect((await get(allowed.url)).items).toMatchObject([redirectTo("mailto:owner@example.com")]);
});

test("a vendor's gateway does not open a way for a user's address", async () => {
  const upstreams = { [allowed.url]: barred.url };
  const team = await (await startPatchbay({ env, upstreams })).createTeam();
  const { items } = await team.admin.call("http_get", { url: allowed.url });
  expect(items).toMatchObject([{ body: "allowed" }]);
});

test.each([
  [`127.0.0.1:${allowed.port}`, "starts with https:// or http://"],
  [`ftp://127.0.0.1:${allowed.port}`, "starts with https:// or http://"],
  [`http://user:hunter2@127.0.0.1:${allowed.port}`, "must not hold a user name or password"],
])("a URL of the wrong form is refused (%#)", async (url, cause) => {
  expect((await get(url)).error).toMatch(new RegExp(`^invalid_arguments: "url" .*${cause}`));
  expect(allowed.requests).toEqual([]);
});
