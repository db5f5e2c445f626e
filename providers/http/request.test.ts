import { beforeEach, expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";

const FORM = "application/x-www-form-urlencoded";

const site = await startFakeVendor();
const other = await startFakeVendor();
const patchbay = await startPatchbay({ env: { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1" } });
const { admin } = await patchbay.createTeam();

const send = (args) => admin.call("http_request", { method: "POST", url: site.url, ...args });

beforeEach(() => {
  site.answer({ status: 201 });
  other.answer({});
});

test.each([
  [{ body: '{ "name": "Zoë" }\n' }, '{ "name": "Zoë" }\n', "application/json"],
  [{ body: { name: "Zoë", tags: [1] } }, '{"name":"Zoë","tags":[1]}', "application/json"],
  [{ body: "a=1", contentType: FORM }, "a=1", FORM],
  [
    { body: "a,b", headers: { "Content-Type": "text/csv", "Content-Length": 1 } },
    "a,b",
    "text/csv",
  ],
  [{}, "", undefined],
])("sends %j", async (args, text, type) => {
  expect((await send({ method: "put", ...args })).items).toMatchObject([{ status: 201 }]);
  expect(site.requests).toMatchObject([{ method: "PUT", text }]);
  expect(site.requests[0].headers["content-type"]).toBe(type);
});

test.each([
  [{ body: { a: 1 }, contentType: FORM }, "a=1&b=2"],
  [{ body: "a", contentType: "text/plain\r\nX-Injected: 1" }, '"contentType" must be one line'],
  [{ method: "TRACE" }, '"method" must be one of'],
])("refuses %j", async (args, cause) => {
  expect((await send(args)).error).toContain(cause);
  expect(site.requests).toEqual([]);
});

test("HEAD returns the headers of a body that is not sent", async () => {
  site.answer({ headers: { "content-length": "5000" } });
  const { items } = await send({ method: "HEAD" });
  expect(items).toMatchObject([{ headers: { "content-length": "5000" }, body: "" }]);
});

test("GET is repeated after 503, and DELETE is not", async () => {
  site.answer({ status: 503 }, {}, { status: 503 }, {});
  expect((await send({ method: "GET" })).items).toMatchObject([{ status: 200 }]);
  expect((await send({ method: "DELETE" })).error).toMatch(/^outcome_unknown: /);
  expect(site.requests.map(({ method }) => method)).toEqual(["GET", "GET", "DELETE"]);
});

test("a write follows 307 within its origin, with its body", async () => {
  site.answer({ status: 307, headers: { location: "/moved" } }, {});
  await send({ body: "[1]" });
  expect(site.requests[1]).toMatchObject({ method: "POST", path: "/moved", text: "[1]" });
});

test.each([
  [303, "its own origin", site],
  [307, "another origin", other],
])("a write returns a %i to %s, and does not follow it", async (status, _origin, target) => {
  const redirect = { status, headers: { location: `${target.url}/next` } };
  site.answer(redirect);
  expect((await send({ body: "[1]" })).items).toMatchObject([redirect]);
  expect([...site.requests, ...other.requests]).toHaveLength(1);
});

test("the body of a GET does not follow a redirect to another origin", async () => {
  site.answer({ status: 307, headers: { location: other.url } });
  await send({ method: "GET", body: '{"query":"private"}' });
  expect(other.requests).toMatchObject([{ text: "" }]);
});
