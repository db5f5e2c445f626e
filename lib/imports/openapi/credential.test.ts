import { expect, test } from "vitest";
import { editFields } from "@/lib/credentials/fields";
import { sortValues } from "@/lib/nodes/credential-type";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { readApi } from "@/testing/api-description";
import { unportable } from "@/testing/contracts/portable-schema";
import { credentialType } from "./credential";

const key = (place, name) => ({ type: "apiKey", in: place, name });
const BASIC = { login: { type: "http", scheme: "Basic" } };
const PAIR = { app_id: key("header", "X-App"), app_key: key("header", "X-Key") };

async function typeOf(securitySchemes, rest = {}) {
  const security = [Object.fromEntries(Object.keys(securitySchemes).map((name) => [name, []]))];
  return credentialType(
    await readApi({ "/a": { get: {} } }, { components: { securitySchemes }, security, ...rest }),
  );
}

function accept(type, fields) {
  const data = parseArguments(type.data, fields);
  type.check(data);
  return data;
}

test.each([
  [
    { jwt: { type: "http", scheme: "bearer" } },
    { token: " Bearer s3cret " },
    { authorization: "Bearer s3cret" },
  ],
  [
    { oauth: { type: "oauth2" }, oidc: { type: "openIdConnect" } },
    { token: "s3cret" },
    { authorization: "Bearer s3cret" },
  ],
  [BASIC, { username: "u", password: "s3cret" }, { authorization: `Basic ${btoa("u:s3cret")}` }],
  [BASIC, { password: "s3cret" }, { authorization: `Basic ${btoa("s3cret:")}` }],
  [{ session: key("cookie", "sid") }, { apiKey: "s3cret" }, { cookie: "sid=s3cret" }],
  [
    { origin: key("query", "key"), spare: key("query", "other") },
    { apiOrigin: "s3cret", spare: "b" },
    { search: "?a=1,2&key=s3cret&other=b" },
  ],
  [{ any: key("query", "key") }, { apiKey: "s3cret" }, { search: "?a=1,2&key=s3cret" }],
  [PAIR, { appId: "1", appKey: "s3cret" }, { "x-app": "1", "x-key": "s3cret" }],
  [{}, { token: "s3cret" }, { authorization: "Bearer s3cret" }],
  [{}, { headerName: "X-Key", headerValue: "s3cret" }, { "x-key": "s3cret" }],
])("%j with %j sends %j, and keeps it secret", async (schemes, fields, expected) => {
  const type = await typeOf(schemes);
  const data = accept(type, fields);
  const request = {
    method: "GET",
    url: new URL("https://api.example.com/a?a=1,2&key=x"),
    headers: {},
  };
  type.sign(request, data);

  expect({ ...request.headers, search: request.url.search }).toEqual({
    search: "?a=1,2&key=x",
    ...expected,
  });
  expect(sortValues(type, data).secrets).toContain("s3cret");
  expect(unportable(type.data)).toEqual([]);
});

test.each([
  [PAIR, { appKey: "k" }, 'together with "appId"'],
  [{ ...BASIC, jwt: { type: "oauth2" } }, { password: "p", token: "t" }, "only one of"],
  [BASIC, { username: "a:b", password: "p" }, "no colon"],
  [{}, {}, "Fill in one of"],
  [{}, { headerName: "Host", headerValue: "x" }, "can carry a secret"],
  [{}, { token: "t", origin: "https://other.example.com" }, "must be https://api.example.com"],
])("%j refuses %j", async (schemes, fields, message) => {
  const type = await typeOf(schemes);
  expect(() => accept(type, fields)).toThrow(message);
});

test("a key keeps its field when others come and go, and lends it to none", async () => {
  const read = (securitySchemes, former?) =>
    readApi({ "/a": { get: {} } }, { components: { securitySchemes } }, former);
  const [main, admin] = [key("header", "X-Key"), key("header", "X-Admin")];

  const several = await read({ apiKey: admin, main }, await read({ main }));
  const one = await read({ apiKey: admin }, several);

  const ofAdmin = { field: "apiKey2", name: "X-Admin" };
  expect(several.signIns).toMatchObject([ofAdmin, { field: "apiKey", name: "X-Key" }]);
  expect(one.signIns).toMatchObject([ofAdmin]);
});

test("a credential whose scheme is gone can be given the new secret", async () => {
  const stored = accept(await typeOf(BASIC), { username: "u", password: "s3cret" });
  const { data } = editFields(await typeOf({}), stored, { token: "new" });
  expect(data).toEqual({ token: "new", origin: "https://api.example.com" });
});

test("after an import with another address, a secret moves only by being entered again", async () => {
  const stored = accept(await typeOf({}), { token: "s3cret" });
  const moved = await typeOf({}, { servers: [{ url: "https://other.example.com" }] });
  expect(moved.origin(stored)).toBe("https://api.example.com");
  for (const origin of ["https://other.example.com", ""]) {
    expect(() => editFields(moved, stored, { origin })).toThrow('enter "token" again');
  }
});
