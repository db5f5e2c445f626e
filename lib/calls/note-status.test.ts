import { expect, onTestFinished, test, vi } from "vitest";
import { ACME_TOKEN, startAcme } from "@/testing/acme";

const { vendor, createTeam, services } = await startAcme();
const WORKS = { json: { text: "done" } };

async function connect() {
  const { admin } = await createTeam();
  const [{ id }] = (await admin.rest("GET", "/credentials")).body.items;
  async function read(credentialId = id) {
    await services.credentials.statuses.saved();
    return (await admin.rest("GET", `/credentials/${credentialId}`)).body;
  }
  return { admin, path: `/credentials/${id}`, read };
}

test.each([
  ["call", WORKS, "working"],
  ["call", { status: 401 }, "failing"],
  ["call", { status: 404 }, "untested"],
  ["test", WORKS, "working"],
  ["test", { status: 404 }, "failing"],
  ["test", { json: { text: 1 } }, "failing"],
])("a %s answered with %j leaves it %s", async (kind, reply, status) => {
  const { admin, path, read } = await connect();
  vendor.answer(reply);
  await (kind === "test" ? admin.rest("POST", `${path}/test`) : admin.call("acme_read"));
  expect((await read()).status).toBe(status);
  expect((await admin.rest("GET", `/credentials?status=${status}`)).body.items).toHaveLength(1);
});

test("a failure is kept without the secret, until the secret is replaced", async () => {
  const { admin, path, read } = await connect();
  vendor.answer({ status: 401, body: `${ACME_TOKEN} is dead` });
  await admin.call("acme_read");
  await admin.rest("PATCH", path, { name: "Renamed", data: { accessToken: "" } });
  expect((await read()).statusMessage).toContain("[redacted] is dead");

  await admin.rest("PATCH", path, { data: { accessToken: "new-token" } });
  expect(await read()).toMatchObject({ status: "untested", statusMessage: null });
  expect((await admin.rest("GET", "/credentials?status=failing")).body.items).toEqual([]);
});

test("an expired token is failing, and a caller's mistake changes nothing", async () => {
  const { admin, read } = await connect();
  const expired = { accessToken: "old-token", expiresAt: "2020-01-01T00:00:00Z" };
  const token = await admin.addCredential("acme_oauth2", expired, "Old");
  const key = await admin.addCredential("http_api", { origin: vendor.url, apiKey: "key-12345" });

  const errors = [
    await admin.call("acme_read", { credentials: { acme_oauth2: token.reference } }),
    await admin.call("acme_read", { credentials: { acme_oauth2: key.reference } }),
    await admin.call("http_get", {
      url: "https://acme.example.com/",
      credentials: { http_api: key.reference },
    }),
  ].map(({ error }) => error?.split(":")[0]);

  expect(errors).toEqual(["reconnect_required", "credential_invalid", "forbidden"]);
  expect((await read(token.id)).status).toBe("failing");
  expect((await read(key.id)).status).toBe("untested");
});

test("a call that began with the old secret does not mark the new one", async () => {
  const { admin, path, read } = await connect();
  vendor.answer(async () => {
    await admin.rest("PATCH", path, { data: { accessToken: "new-token" } });
    return { status: 401 };
  });
  expect((await admin.call("acme_read")).error).toMatch(/^reconnect_required/);
  expect((await read()).status).toBe("untested");
});

test("only a change is written", async () => {
  const { admin, read } = await connect();
  const write = vi.spyOn(services.credentials.statuses, "write");
  onTestFinished(() => write.mockRestore());

  for (const reply of [
    WORKS,
    WORKS,
    { status: 401, body: "a" },
    { status: 401, body: "b" },
    WORKS,
  ]) {
    vendor.answer(reply);
    await admin.call("acme_read");
    await read();
  }
  const written = write.mock.calls.map(([, { status }]) => status);
  expect(written).toEqual(["working", "failing", "working"]);
});
