import { STATUS_CODES } from "node:http";
import { expect, test, vi } from "vitest";
import { Agent } from "@/testing/agent";
import { startPatchbay } from "@/testing/patchbay";

const { url, services, logs, createTeam } = await startPatchbay();
const { admin, owner } = await createTeam();
const { cookie } = owner;

function createKey(headers: Record<string, string>) {
  return fetch(`${url}/api/v1/api-keys`, {
    method: "POST",
    headers: { cookie, ...headers },
    body: JSON.stringify({ scopes: ["mcp:invoke"] }),
  });
}

test.each([
  ["GET", "/absent", 404, "not_found", /Nothing is at this path/],
  ["GET", "/credentials/%00", 404, "not_found", /Nothing is at this path/],
  ["PUT", "/credentials", 405, "method_not_allowed", /takes POST, GET/],
  ["POST", "/credentials", 400, "invalid_arguments", /"type" is required/],
  ["GET", "/executions?limit=201", 400, "invalid_arguments", /"limit" must be <= 200/],
  ["GET", "/executions?cursor=%00", 400, "invalid_arguments", /"cursor" is not in the expected/],
  ["GET", "/executions?limt=1", 400, "invalid_arguments", /"limt" is not a field/],
])("%s %s is a problem document", async (method, path, status, code, detail) => {
  const answer = await admin.rest(method, path);
  expect(answer.status).toBe(status);
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
  expect(answer.body).toEqual({
    type: "about:blank",
    title: STATUS_CODES[status],
    status,
    code,
    detail: expect.stringMatching(detail),
  });
});

test("an unexpected error is logged, and not shown", async () => {
  vi.spyOn(services.credentials, "list").mockRejectedValueOnce(new Error("inner detail"));
  const { body } = await admin.rest("GET", "/credentials");
  expect(body).toMatchObject({ status: 500, code: "internal" });
  expect(body.detail).not.toContain("inner detail");
  expect(logs.join("")).toContain("inner detail");
});

test("a signed-in person makes a working key, which defaults to ask and is not cached", async () => {
  const response = await createKey({ origin: services.config.url });
  expect([response.status, response.headers.get("cache-control")]).toEqual([201, "no-store"]);
  const { key, id, access } = await response.json();
  expect(access).toBe("ask");
  expect((await new Agent(url, key, id).call("system_current_time")).items).toHaveLength(1);
});

test.each<[Record<string, string>, number]>([
  [{ "sec-fetch-site": "same-origin" }, 201],
  [{ origin: "https://other.example.com", "sec-fetch-site": "cross-site" }, 403],
  [{ origin: "http://localhost:1", "sec-fetch-site": "same-site" }, 403],
  [{ origin: "null" }, 403],
  [{}, 403],
  [{ "sec-fetch-site": "same-origin", cookie: cookie.slice(0, -4) }, 401],
  [{ "sec-fetch-site": "same-origin", "x-api-key": "wrong" }, 401],
])("a write with a cookie and %j gets %i", async (headers, status) => {
  expect((await createKey(headers)).status).toBe(status);
});

test("a read needs a cookie or a key, but no origin", async () => {
  const target = `${url}/api/v1/executions`;
  expect((await fetch(target, { headers: { cookie } })).status).toBe(200);
  const refused = await fetch(target);
  expect(refused.status).toBe(401);
  expect(refused.headers.get("www-authenticate")).toBe('Bearer realm="Patchbay"');
});

test("a cookie stops working with its session, and at the end of its life", async () => {
  const { addMember } = await createTeam();
  const [leaving, staying] = [await addMember("viewer"), await addMember("viewer")];

  await services.accounts.endSessions(leaving.caller.userId);
  expect((await leaving.rest("GET", "/me")).status).toBe(401);
  expect((await staying.rest("GET", "/me")).status).toBe(200);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 11 * 365 * 86_400_000 });
  const late = await staying.rest("GET", "/me").finally(vi.useRealTimers);
  expect(late.status).toBe(401);
});

test("a person acts in the organization that the request names, if they belong to it", async () => {
  const second = await createTeam();
  const { id } = await second.owner.addCredential("slack_oauth2", { accessToken: "xoxb-1" });
  const outsider = await (await createTeam()).addMember("owner");
  const read = async (cookie: string, query: string) =>
    (await fetch(`${url}/api/v1/credentials/${id}${query}`, { headers: { cookie } })).status;

  expect((await second.owner.rest("GET", `/credentials/${id}`)).status).toBe(200);
  expect((await owner.rest("GET", `/credentials/${id}`)).status).toBe(404);
  expect(await read(cookie, `?organization=${second.organizationId}`)).toBe(200);
  expect(await read(cookie, "")).toBe(404);
  expect(await read(cookie, "?organization=%00")).toBe(401);
  expect(await read(outsider.cookie, `?organization=${second.organizationId}`)).toBe(401);
});
