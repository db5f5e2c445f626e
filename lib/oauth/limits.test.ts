import { expect, test } from "vitest";
import { OAuthApp } from "@/testing/oauth-app";
import { startPatchbay } from "@/testing/patchbay";
import { FailureLimit, limitStrangers } from "./limits";

const patchbay = await startPatchbay({ env: { PATCHBAY_TRUSTED_PROXIES: "loopback" } });
const { owner } = await patchbay.createTeam();
const app = await OAuthApp.register(patchbay);

const from = (address: string) => ({ "x-forwarded-for": address });
const refresh = (token: string, address: string) =>
  app.post("/token", { grant_type: "refresh_token", refresh_token: token }, from(address));

test("requests that succeed are not counted", async () => {
  for (let count = 0; count < 62; count++) {
    expect((await app.post("/revoke", { token: "gone" }, from("192.0.2.1"))).status).toBe(200);
  }
});

test("an address that keeps failing must wait, but whoever holds a real token gets through", async () => {
  const { refreshToken } = await app.connect(owner.caller);
  const code = await app.approvedBy(owner.caller);
  for (let count = 0; count <= 60; count++) {
    expect((await refresh("pbr_guess", "127.0.0.1")).status).toBe(400);
  }

  for (const refused of [
    await refresh("pbr_guess", "127.0.0.1"),
    await app.post("/revoke", { token: "pba_guess" }),
  ]) {
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  }
  expect((await refresh("pbr_guess", "192.0.2.2")).status).toBe(400);
  expect((await refresh(refreshToken, "127.0.0.1")).status).toBe(200);
  const { access_token: token } = (await app.exchange(code)).body;
  expect((await app.post("/revoke", { token })).status).toBe(200);
  expect(await app.statusOf(token)).toBe(401);
});

test("the shared counts are named by no address", async () => {
  const keys = [];
  // The count for all is used up, so that the site's is asked too.
  const consume = async (key) => (key ? keys.push(key) && 0 : 1);
  const counting = { ...patchbay.services, coordination: { rateLimiter: () => ({ consume }) } };

  await limitStrangers(counting, "registrations", 1)({ address: "192.0.2.1" });
  await new FailureLimit(counting).count({ address: "192.0.2.1" });

  expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^[0-9a-f]{64}$/)));
});
