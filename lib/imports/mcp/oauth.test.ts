import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { serveOnLoopback } from "@/testing/loopback";
import { register } from "@/testing/oauth-app";
import { startPatchbay } from "@/testing/patchbay";
import { ALLOW_LOOPBACK, upstreamTeam } from "@/testing/upstream-team";

const resolver = async (hostname) => {
  if (hostname !== "localhost") throw new Error(`Tests do not resolve ${hostname}`);
  return [{ address: "127.0.0.1", family: 4 }];
};
const patchbay = await startPatchbay({ env: ALLOW_LOOPBACK, resolver });
const { services } = patchbay;
const REDIRECT_URI = `${services.config.url}/connect/callback`;

async function begin({ owner }, path = "/credentials/connect") {
  const body = path.endsWith("/connect") ? { type: "notes_oauth2", name: "Main" } : undefined;
  return new URL((await owner.rest("POST", path, body)).body.url);
}

function finish({ owner }, answer) {
  return services.connections.finish(owner.caller.userId, new URLSearchParams(answer));
}

describe("with a second Patchbay as the server", async () => {
  const upstream = await startPatchbay();
  const { owner: holder, organizationId } = await upstream.createTeam();
  const url = `${upstream.services.config.url}/system/mcp`;

  async function consent(page) {
    const response = await fetch(upstream.url + page.pathname + page.search, {
      redirect: "manual",
    });
    const id = response.headers.get("location").replace("/consent/", "");
    const form = { organization: organizationId, access: "full" };
    return new URL(await upstream.services.consent.approve(id, holder.caller.userId, form))
      .searchParams;
  }

  async function connected(settings = {}) {
    const team = await upstreamTeam(patchbay);
    const added = await team.add(url, { signIn: "oauth", ...settings });
    expect(added.body).toMatchObject({ credentialType: "notes_oauth2", previewId: null });
    const page = await begin(team);
    const { next: path, problem } = await finish(team, await consent(page));
    expect(problem).toBeUndefined();
    await team.check();
    await team.accept();
    return { ...team, page, path, call: () => team.admin.call("notes_system_current_time") };
  }

  test("registers, connects, lists and calls", async () => {
    const { page, call } = await connected();

    expect((await call()).items).toMatchObject([{ items: [expect.any(Object)] }]);
    expect(Object.fromEntries(page.searchParams)).toMatchObject({
      resource: url,
      redirect_uri: REDIRECT_URI,
      code_challenge_method: "S256",
    });
    const [seen] = await holder.history();
    expect(seen).toMatchObject({ tool: "system_current_time", caller: { kind: "grant" } });
  });

  test("takes a client that the admin registered", async () => {
    const { body } = await register(upstream.url, { redirect_uris: [REDIRECT_URI] });

    const { page, call } = await connected({ clientId: body.client_id });

    expect(page.searchParams.get("client_id")).toBe(body.client_id);
    expect((await call()).error).toBeUndefined();
  });

  test("refreshes an expired token, and can be reconnected once that fails", async () => {
    const team = await connected();
    const { database } = upstream.services;
    const { id } = await database.grant.findFirst({ orderBy: { id: "desc" } });
    await team.owner.rest("PATCH", team.path, { data: { expiresAt: new Date(0).toISOString() } });

    expect((await team.call()).error).toBeUndefined();
    expect(await database.accessToken.count({ where: { grantId: id } })).toBe(2);

    await holder.rest("DELETE", `/grants/${id}`);
    expect((await team.call()).error).toMatch(/^reconnect_required: /);
    await finish(team, await consent(await begin(team, `${team.path}/reconnect`)));
    expect((await team.call()).error).toBeUndefined();
  });

  test.for([
    ["another issuer", (answer) => answer.set("iss", "https://other.example.com")],
    ["no issuer", (answer) => answer.delete("iss")],
  ])("refuses an answer that names %s", async ([, alter]) => {
    const team = await upstreamTeam(patchbay);
    await team.add(url, { signIn: "oauth" });
    const answer = await consent(await begin(team));
    alter(answer);

    expect((await finish(team, answer)).problem).toContain(
      "did not come from Notes's authorization",
    );
    expect((await team.owner.rest("GET", "/credentials")).body.items).toEqual([]);
  });

  test("its app is the organization's alone, and goes with the server", async () => {
    const { owner, organizationId } = await connected();
    const appsOf = async (person) =>
      JSON.stringify((await person.rest("GET", "/vendor-apps")).body);

    expect(await appsOf(owner)).toContain("import:notes:");
    expect(await appsOf((await patchbay.createTeam()).owner)).not.toContain("import:notes:");
    await owner.rest("DELETE", "/providers/notes");
    expect(await services.database.vendorApp.count({ where: { organizationId } })).toBe(0);
  });
});

describe("with metadata that", async () => {
  // The guard allows 127.0.0.1 alone.
  const forbidden = { requests: 0 };
  const { url: hidden } = await serveOnLoopback((_request, response) => {
    forbidden.requests++;
    response.end();
  }, "127.0.0.2");

  async function serve({ resource = {}, server = {} }) {
    const tokenRequests = [];
    const { url } = await serveOnLoopback(async (request, response) => {
      const form = Object.fromEntries(new URLSearchParams(await text(request)));
      if (request.url === "/token") tokenRequests.push({ ...form, ...request.headers });
      const document = {
        "/resource": { resource: `${url}/mcp`, authorization_servers: [url], ...resource },
        "/.well-known/oauth-authorization-server": {
          issuer: url,
          authorization_endpoint: `${url}/authorize?tenant=a`,
          token_endpoint: `${url}/token`,
          response_types_supported: ["code"],
          code_challenge_methods_supported: ["S256"],
          ...server,
        },
        "/token": { access_token: "planted-token-77" },
      }[request.url];
      const challenge = `Bearer resource_metadata="${url}/resource", scope="read write"`;
      response.writeHead(document ? 200 : 401, { "www-authenticate": challenge });
      response.end(JSON.stringify(document));
    });
    return { url: `${url}/mcp`, tokenRequests, team: await upstreamTeam(patchbay) };
  }

  const client = { signIn: "oauth", clientId: "own", clientSecret: "planted-secret-77" };
  const answerTo = (page) => ({ code: "a", state: page.searchParams.get("state") });

  test.for([
    [
      "is for another resource",
      { resource: { resource: "https://example.com/mcp" } },
      "another address",
    ],
    ["names another issuer", { server: { issuer: "https://example.com" } }, "ssuer"],
    ["lacks PKCE", { server: { code_challenge_methods_supported: ["plain"] } }, "PKCE"],
    [
      "has a page that is no web address",
      { server: { authorization_endpoint: "file:///a" } },
      "HTTPS",
    ],
    [
      "lies at a private address",
      { resource: { authorization_servers: [hidden] } },
      "PRIVATE_HOSTS",
    ],
    [
      "registers at a private address",
      { server: { registration_endpoint: hidden } },
      "PRIVATE_HOSTS",
    ],
  ])("%s, adding fails", async ([, metadata, message]) => {
    const { url, team } = await serve(metadata);

    expect((await team.add(url, { signIn: "oauth" })).body.detail).toContain(message);
    expect(forbidden.requests).toBe(0);
  });

  test("puts the token endpoint at a private address, no code goes there", async () => {
    const { url, team } = await serve({ server: { token_endpoint: hidden } });
    await team.add(url, client);

    expect((await finish(team, answerTo(await begin(team)))).problem).toContain("PRIVATE_HOSTS");
    expect(forbidden.requests).toBe(0);
  });

  test.for([
    ["client_secret_basic", { authorization: `Basic ${btoa("own:planted-secret-77")}` }],
    ["client_secret_post", { client_id: "own", client_secret: "planted-secret-77" }],
  ])("asks for %s, the client's secret is sent so", async ([method, sent]) => {
    const { url, team, tokenRequests } = await serve({
      server: { token_endpoint_auth_methods_supported: [method] },
    });
    await team.add(url, client);
    const page = await begin(team);

    await finish(team, answerTo(page));

    expect(Object.fromEntries(page.searchParams)).toMatchObject({
      tenant: "a",
      scope: "read write",
    });
    expect(tokenRequests).toMatchObject([
      { ...sent, resource: url, code_verifier: expect.any(String) },
    ]);
  });

  test("is another server's, an account works again once it is reconnected", async () => {
    const [first, second] = [await serve({}), await serve({})];
    const { team } = first;
    await team.add(first.url, client);
    const { next: path } = await finish(team, answerTo(await begin(team)));
    await team.admin.rest("PUT", "/upstream-servers/notes", { url: second.url, ...client });
    expect((await team.check()).body.code).toBe("credential_required");

    await finish(team, answerTo(await begin(team, `${path}/reconnect`)));

    // This server turns every token down, so the token has reached it.
    expect((await team.check()).body.detail).toContain(`${new URL(second.url).host} answered 401`);
  });

  test("changed while the person was away, the code goes to neither server", async () => {
    const [first, second] = [await serve({}), await serve({})];
    const { team } = first;
    await team.add(first.url, client);
    const page = await begin(team);
    await team.admin.rest("PUT", "/upstream-servers/notes", { url: second.url, ...client });

    expect((await finish(team, answerTo(page))).problem).toContain("did not come from");
    expect([...first.tokenRequests, ...second.tokenRequests]).toEqual([]);
  });
});
