import { expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";
import { addTrigger } from "@/testing/triggers";

const telegram = await startFakeVendor();
const patchbay = await startPatchbay({ upstreams: { "https://api.telegram.org": telegram.url } });

const DONE = { json: { ok: true, result: true } };
const UNAUTHORIZED = {
  status: 401,
  json: { ok: false, error_code: 401, description: "Unauthorized" },
};
const ELSEWHERE = "https://example.com/hook";
const hasWebhook = (url) => ({ json: { ok: true, result: { url } } });
const asked = () => telegram.requests.map(({ path }) => path.replace(/^\/bot(\d):.*\//, "$1 "));

/** The second bot comes later, so that only a trigger that remembers its own can tell them apart. */
async function register() {
  const { owner } = await patchbay.createTeam();
  await owner.addCredential("telegram_api", { botToken: "1:planted-bot-token-0451" });
  const hook = await addTrigger(owner, "telegram");
  const path = `/triggers/${hook.id}`;
  telegram.answer(DONE);
  expect((await owner.rest("POST", `${path}/register`)).status).toBe(200);
  const [request] = telegram.requests;
  const { body: second } = await owner.rest("POST", "/credentials", {
    type: "telegram_api",
    name: "Second",
    data: { botToken: "2:planted-bot-token-0452" },
  });
  const turn = (enabled) => owner.rest("POST", `${path}/switch`, { enabled });
  return { ...hook, owner, path, request, second, turn };
}

test("Telegram is given the URL and the secret in a call that history shows without it", async () => {
  const { owner, url, secret, request } = await register();

  expect(request).toMatchObject({
    path: expect.stringMatching(/setWebhook$/),
    json: { url, secret_token: secret },
  });
  const history = await owner.history();
  expect(history).toMatchObject([{ tool: "telegram_set_webhook", status: "succeeded" }]);
  expect(JSON.stringify(history)).not.toContain(secret);
});

test.each(["trigger", "workflow"])("deleting the %s takes the webhook away", async (what) => {
  const { owner, url, path, workflowId } = await register();
  telegram.answer(hasWebhook(url), DONE);

  const { status } = await owner.rest(
    "DELETE",
    what === "trigger" ? path : `/workflows/${workflowId}`,
  );

  expect(status).toBe(204);
  expect(asked()).toEqual(["1 getWebhookInfo", "1 deleteWebhook"]);
});

test("switching off takes the webhook away, and switching on sets it again", async () => {
  const { url, secret, turn } = await register();
  telegram.answer(hasWebhook(url), DONE, hasWebhook(""), DONE);

  expect((await turn(false)).body).toMatchObject({ enabled: false, offReason: null });
  expect((await turn(true)).body.enabled).toBe(true);

  expect(asked()).toEqual([
    "1 getWebhookInfo",
    "1 deleteWebhook",
    "1 getWebhookInfo",
    "1 setWebhook",
  ]);
  expect(telegram.requests[3].json).toMatchObject({ url, secret_token: secret });
});

test("a webhook that was set since is neither deleted nor replaced", async () => {
  const { owner, path, turn } = await register();
  telegram.answer(hasWebhook(ELSEWHERE));

  await turn(false);
  expect((await turn(true)).body.detail).toMatch(/another webhook.*Register/);

  expect(asked()).toEqual(["1 getWebhookInfo", "1 getWebhookInfo"]);
  expect((await owner.rest("GET", path)).body.enabled).toBe(false);
});

test("registering another bot takes the webhook from the first", async () => {
  const { owner, url, path, second } = await register();
  telegram.answer(hasWebhook(url), DONE);

  await owner.rest("POST", `${path}/register`, { credentials: { telegram_api: second.reference } });

  expect(asked()).toEqual(["1 getWebhookInfo", "1 deleteWebhook", "2 setWebhook"]);
});

test("the first bot gets its webhook back if the other cannot be registered", async () => {
  const { owner, url, path, second } = await register();
  telegram.answer(hasWebhook(url), DONE, UNAUTHORIZED, hasWebhook(""), DONE);

  const credentials = { telegram_api: second.reference };
  const { body } = await owner.rest("POST", `${path}/register`, { credentials });

  expect(body.code).toBe("credential_invalid");
  expect(asked().slice(2)).toEqual(["2 setWebhook", "1 getWebhookInfo", "1 setWebhook"]);
});

test("a key that may run no tools is told why the trigger stays off", async () => {
  const { owner, url, path, turn } = await register();
  telegram.answer(hasWebhook(url), DONE);
  await turn(false);
  const agent = await owner.createAgent({ scopes: ["platform:write"] });

  const { body } = await agent.rest("POST", `${path}/switch`, { enabled: true });

  expect(body.detail).toMatch(/^It stays off, since Telegram(?!.*Register).*mcp:invoke/);
});

test("a refusal from Telegram keeps a trigger neither on nor in existence", async () => {
  const { owner, path, turn } = await register();
  telegram.answer(UNAUTHORIZED);

  await turn(false);

  expect((await owner.rest("GET", path)).body).toMatchObject({
    enabled: false,
    offReason: expect.stringMatching(/^Telegram still has its URL.*Unauthorized/),
  });
  expect((await owner.rest("DELETE", path)).status).toBe(204);
});
