import { expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";
import { fetchGitHubClaim, readOpenIdClaim } from "./identity-claims";

const ISSUER = "https://id.example.com";
const github = await startFakeVendor();
const { services } = await startPatchbay({ upstreams: { "https://api.github.com": github.url } });

test.each([
  [" Editor@Example.com", true, ["editor@example.com"]],
  ["editor@example.com", "true", ["editor@example.com"]],
  ["editor@example.com", false, []],
  ["editor@example.com", "false", []],
  ["editor@example.com", undefined, []],
  [undefined, true, []],
  ["", true, []],
  ["\u212Aeeper@example.com", true, []],
  ["own\u0001er@example.com", true, []],
])(
  "the address %j with email_verified %j vouches for %j",
  (email, email_verified, verifiedEmails) => {
    expect(readOpenIdClaim(ISSUER, { sub: "7", email, email_verified })).toEqual({
      issuer: ISSUER,
      subject: "7",
      verifiedEmails,
    });
  },
);

function askGitHub(emailsReply, user: object = { id: 7, email: "public@example.com" }) {
  github.answer(({ path }) => (path === "/user" ? { json: user } : emailsReply));
  return fetchGitHubClaim(ISSUER, "gho_token", services.vendorFetch);
}

const entry = (name, primary, verified) => ({ email: `${name}@example.com`, primary, verified });

test.each([
  [
    "the primary one first",
    [entry("work", false, true), entry("Home", true, true)],
    ["home", "work"],
  ],
  ["no unverified primary one", [entry("home", true, false), entry("work", false, true)], ["work"]],
  ["never the profile's own", [entry("public", true, false)], []],
])("GitHub's verified addresses count: %s", async (_which, json, names) => {
  expect(await askGitHub({ json })).toEqual({
    issuer: ISSUER,
    subject: "7",
    verifiedEmails: names.map((name) => `${name}@example.com`),
  });
  expect(github.requests[0]?.headers).toMatchObject({
    authorization: "Bearer gho_token",
    "user-agent": expect.stringContaining("Patchbay"),
  });
});

test.each([
  ["a refusal", { status: 403, json: {} }, undefined, /403 to GET \/user\/emails/],
  ["a broken connection", "reset", undefined, /api.github.com did not answer/],
  ["a profile without an id", { json: [] }, {}, /named no subject/],
])("%s from GitHub fails with its cause", async (_what, reply, user, message) => {
  await expect(askGitHub(reply, user)).rejects.toThrow(message);
});
