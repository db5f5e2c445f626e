import { expect, test } from "vitest";
import { readConfig } from "./config";

const OIDC = { PATCHBAY_OIDC_CLIENT_ID: "id", PATCHBAY_OIDC_CLIENT_SECRET: "secret" };

test("only a configured provider is offered", () => {
  const { identityProviders } = readConfig({
    PATCHBAY_GOOGLE_CLIENT_ID: " id\r\n",
    PATCHBAY_GOOGLE_CLIENT_SECRET: "secret ",
    PATCHBAY_GITHUB_CLIENT_ID: " ",
  });

  expect(identityProviders).toEqual([
    {
      id: "google",
      name: "Google",
      issuer: "https://accounts.google.com",
      clientId: "id",
      clientSecret: "secret",
    },
  ]);
});

test.each([
  [{ PATCHBAY_GITHUB_CLIENT_ID: "id" }, /^PATCHBAY_GITHUB_CLIENT_SECRET: it is needed[^\n]+$/],
  [{ PATCHBAY_GOOGLE_CLIENT_SECRET: "secret" }, /^PATCHBAY_GOOGLE_CLIENT_ID: it is needed[^\n]+$/],
  [OIDC, /^PATCHBAY_OIDC_ISSUER: it is needed[^\n]+$/],
  [{ PATCHBAY_OIDC_NAME: "Okta" }, /_CLIENT_ID: .+\n.+_CLIENT_SECRET: .+\n.+_ISSUER: /],
])("%j stops the start, naming what is missing", (env, message) => {
  expect(() => readConfig(env)).toThrow(message);
});

test.each([
  [" HTTPS://ID.example.com/", "https://id.example.com"],
  ["https://example.com/realms/Team", "https://example.com/realms/Team"],
  ["https://example.com/o/patchbay/", "https://example.com/o/patchbay/"],
  ["https://example.com/team/.well-known/openid-configuration", "https://example.com/team"],
  ["http://localhost:8080", "http://localhost:8080"],
])("the issuer %j is read as %j", (text, issuer) => {
  expect(readConfig({ ...OIDC, PATCHBAY_OIDC_ISSUER: text }).identityProviders).toMatchObject([
    { id: "oidc", issuer },
  ]);
});

test.each([
  "id.example.com",
  "http://id.example.com",
  "https://id.example.com/?tenant=1",
  "https://user:password@id.example.com",
])("the issuer %j is refused", (text) => {
  expect(() => readConfig({ ...OIDC, PATCHBAY_OIDC_ISSUER: text })).toThrow(
    "PATCHBAY_OIDC_ISSUER: expected an https address",
  );
});
