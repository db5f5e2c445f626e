import { describe, expect, test } from "vitest";
import { describeApi, readApi } from "@/testing/api-description";
import { startFakeVendor } from "@/testing/fake-vendor";
import { petsIn, startWithPetStore } from "@/testing/imports";
import { flowsOf } from "./binding";
import { readDocument } from "./read-document";

const { vendor: api, createTeam, services } = await startWithPetStore();
const issuer = await startFakeVendor();

const CLIENT = { clientId: "app", clientSecret: "planted-client-secret-77" };
const BASIC = `Basic ${btoa("app:planted-client-secret-77")}`;
const issued = (token, more = {}) => ({ json: { access_token: token, expires_in: 3600, ...more } });
const bearers = () => api.requests.map(({ headers }) => headers.authorization);
const schemeOf = (flows) => ({
  components: { securitySchemes: { oauth: { type: "oauth2", flows } } },
});

function source(at = issuer.url) {
  const authorizationCode = {
    authorizationUrl: `${at}/authorize`,
    tokenUrl: `${at}/token`,
    refreshUrl: `${at}/refresh`,
    scopes: { read: "", write: "", admin: "", offline_access: "" },
  };
  const needing = (operationId, scope) => ({ operationId, security: [{ oauth: [scope] }] });
  const paths = { "/pets": { get: needing("list", "read"), post: needing("add", "write") } };
  const flows = { authorizationCode, clientCredentials: { tokenUrl: `${at}/token` } };
  return petsIn(describeApi(paths, { servers: [{ url: api.url }], ...schemeOf(flows) }));
}

async function imported(at?) {
  const team = await createTeam();
  const choices = { operations: [{ key: "GET /pets" }] };
  await services.imports.add(team.owner.caller, await source(at), choices);
  api.answer({ json: {} });
  return { ...team, call: () => team.admin.call("pets_list") };
}

describe("an account", () => {
  async function connect({ owner }, iss) {
    const { items } = (await owner.rest("GET", "/vendor-apps")).body;
    const { vendor } = items.find(({ name }) => name === "Shop");
    await owner.rest("POST", "/vendor-apps", { vendor, ...CLIENT });
    const begun = await owner.rest("POST", "/credentials/connect", {
      type: "pets_oauth2",
      name: "Main",
    });
    const asked = Object.fromEntries(new URL(begun.body.url).searchParams);
    const answer = new URLSearchParams({ state: asked.state, code: "the-code", iss });
    return { asked, ...(await services.connections.finish(owner.caller.userId, answer)) };
  }

  test("is connected with the scopes of the tools that are taken, and refreshed", async () => {
    const team = await imported();
    issuer.answer(issued("first", { expires_in: 1, refresh_token: "renewal" }), issued("second"));

    const { asked } = await connect(team, `${issuer.url}/realm`);
    await team.call();

    expect(asked).toMatchObject({ scope: "read offline_access", code_challenge_method: "S256" });
    expect(asked).not.toHaveProperty("resource");
    expect(issuer.requests).toMatchObject([
      { path: "/token", headers: { authorization: BASIC }, form: { code: "the-code" } },
      { path: "/refresh", form: { refresh_token: "renewal" } },
    ]);
    expect(bearers()).toEqual(["Bearer second"]);
  });

  test("is not connected with another issuer's code", async () => {
    issuer.answer(issued("first"));
    const { problem } = await connect(await imported(), "https://other.example.com");
    expect([problem, issuer.requests]).toEqual([expect.stringContaining("did not come from"), []]);
  });
});

describe("a client", () => {
  test("gets a token once, keeps it secret, and gets another if it is turned down", async () => {
    const { admin, call } = await imported();
    await admin.addCredential("pets_client", { ...CLIENT, scope: "read" });
    issuer.answer(issued("planted-token-77"), issued("second"));
    api.answer({ json: { seen: "a planted-token-77" } }, { status: 401 }, { json: {} });

    expect((await call()).items).toEqual([{ seen: "a [redacted]" }]);
    expect((await call()).error).toBeUndefined();

    const form = { grant_type: "client_credentials", scope: "read" };
    expect(issuer.requests).toMatchObject(
      Array(2).fill({ form, headers: { authorization: BASIC } }),
    );
    expect(bearers()).toEqual([...Array(2).fill("Bearer planted-token-77"), "Bearer second"]);
  });

  test("says that it was refused, and each edit gets a token of its own", async () => {
    const { admin, call } = await imported();
    const { id } = await admin.addCredential("pets_client", CLIENT);
    const edit = (clientSecret) =>
      admin.rest("PATCH", `/credentials/${id}`, { data: { clientSecret } });
    const overtaken = async () => (await edit("third")) && issued("stale");
    issuer.answer(
      { status: 401, json: { error: "invalid_client" } },
      overtaken,
      issued("a"),
      issued("b"),
    );

    expect((await call()).error).toMatch(/invalid_client\. A person must correct the credential/);
    await edit("second");
    await call();
    await call();
    await edit("fourth");
    await call();

    expect(bearers()).toEqual(["Bearer a", "Bearer b"]);
  });

  test("takes a bare 401 for a refusal, and does not ask again", async () => {
    const { admin, call } = await imported();
    await admin.addCredential("pets_client", CLIENT);
    issuer.answer({ status: 401 });

    expect((await call()).error).toMatch(/has no token.*401.*must correct the credential/);
    await call();

    expect(issuer.requests).toHaveLength(1);
  });

  test("does not follow its token URL to another address", async () => {
    const { admin, owner, call } = await imported();
    await admin.addCredential("pets_client", CLIENT);

    const preview = await services.imports.previews.create(owner.caller, await source(api.url));
    await services.imports.apply(owner.caller, preview.id, {});

    expect(preview.tokenUrls).toEqual([`${api.url}/token`, `${api.url}/refresh`]);
    expect(preview.touches).toMatchObject([{ kind: "credential" }]);
    expect((await call()).error).toMatch(/^credential_required/);
    expect(api.requests).toEqual([]);
  });

  test("is not sent to a private address that is not allowed", async () => {
    const inside = await startFakeVendor("127.0.0.2");
    const { admin, call } = await imported(inside.url);
    await admin.addCredential("pets_client", CLIENT);
    expect((await call()).error).toContain("PATCHBAY_ALLOWED_PRIVATE_HOSTS");
    expect(inside.requests).toEqual([]);
  });
});

test.for([
  ["/token", undefined, "https://api.example.com/token"],
  ["https://id.example.com/token", "https://own.example.com", "https://id.example.com/token"],
  ["https://api.example.com/token", "https://own.example.com", "https://own.example.com/token"],
  ["http://id.example.com/token", undefined, undefined],
  ["https://a:b@id.example.com/token", undefined, undefined],
  ["https://id.example.com/{tenant}/token", undefined, undefined],
  ["javascript:void(0)", undefined, undefined],
])("the token URL %s with the base URL %s is %s", async ([tokenUrl, baseUrl, expected]) => {
  const text = describeApi({ "/a": { get: {} } }, schemeOf({ clientCredentials: { tokenUrl } }));
  const { signIns } = await readDocument({ id: "shop", text, baseUrl });
  expect(flowsOf(signIns).client?.tokenUrl).toBe(expected);
});

test("Swagger's flows are read, unless a token needs a key beside it", async () => {
  const securityDefinitions = {
    a: { type: "oauth2", flow: "accessCode", authorizationUrl: "/ask", tokenUrl: "/token" },
    b: { type: "oauth2", flow: "application", tokenUrl: "/token" },
    key: { type: "apiKey", in: "header", name: "X-Key" },
  };
  const read = async (security) =>
    flowsOf(
      (await readApi({ "/a": { get: { security } } }, { swagger: "2.0", securityDefinitions }))
        .signIns,
    );
  expect(await read([{ a: [] }])).toMatchObject({ code: { scheme: "a" }, client: { scheme: "b" } });
  expect(await read([{ a: [], key: [] }])).toEqual({});
});
