import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as send } from "node:http";
import { createServer } from "node:https";
import path from "node:path";
import { expect } from "@playwright/test";
import { LEGACY, mcpRequest } from "@/testing/agent";
import { onCleanup } from "@/testing/cleanup";
import { serveOnLoopback } from "@/testing/loopback";
import { OWNER } from "@/testing/owner";
import { scratchFolder } from "@/testing/storage";
import { test as base, createKey, problem, setUp, signIn } from "./console";

const CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy";
const VERIFIER = "a-verifier-of-the-forty-three-characters-needed";

/** Ends TLS, and passes requests on as if they came from `client`. */
async function startTlsProxy() {
  const cwd = await scratchFolder();
  const command = `${CERTIFICATE} -keyout key -out cert`;
  execFileSync("openssl", command.split(" "), { cwd, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(path.join(cwd, name)));

  const proxy = { url: "", target: "", keepsHost: false, client: "192.0.2.1" };
  const server = createServer({ key, cert }, (request, response) => {
    const headers = {
      ...request.headers,
      host: proxy.keepsHost ? request.headers.host : new URL(proxy.target).host,
      "x-forwarded-for": proxy.client,
      "x-forwarded-proto": "https",
    };
    const passed = send(proxy.target + request.url, { method: request.method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(passed.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  return Object.assign(proxy, { url: `https://127.0.0.1:${server.address().port}` });
}

const test = base.extend({
  ignoreHTTPSErrors: true,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  front: async ({}, use) => use(await startTlsProxy()),
  settings: ({ front }, use) =>
    use({
      PATCHBAY_URL: front.url,
      PATCHBAY_TRUSTED_PROXIES: "loopback",
      PATCHBAY_LOG_LEVEL: "debug",
    }),
});

async function connectApp(page, url) {
  const app = await serveOnLoopback((_request, response) => response.end("Back in the app"));
  const found = await page.request.get(`${url}/.well-known/oauth-authorization-server`);
  const endpoints = await found.json();
  expect(endpoints.issuer).toBe(url);
  const data = { client_name: "App", redirect_uris: [app.url], token_endpoint_auth_method: "none" };
  const registered = await page.request.post(endpoints.registration_endpoint, { data });
  const { client_id } = await registered.json();
  const both = { client_id, redirect_uri: app.url, resource: `${url}/system/mcp` };
  const query = new URLSearchParams({
    ...both,
    response_type: "code",
    code_challenge: hash("sha256", VERIFIER, "base64url"),
    code_challenge_method: "S256",
  });

  await page.goto(`${endpoints.authorization_endpoint}?${query}`);
  await signIn(page, OWNER.email, OWNER.password);
  await page.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(page.getByText("Back in the app")).toBeVisible();

  const code = new URL(page.url()).searchParams.get("code");
  const form = { ...both, grant_type: "authorization_code", code, code_verifier: VERIFIER };
  return (await (await page.request.post(endpoints.token_endpoint, { form })).json()).access_token;
}

test("all of it works behind a proxy that ends TLS, whichever Host it sends", async ({
  page,
  patchbay,
  front: proxy,
}) => {
  const { url } = proxy;
  proxy.target = patchbay.url;
  const signOut = async () => {
    // A page that is still fetching would leave for the sign-in page by itself.
    await page.goto(`${url}/keys`, { waitUntil: "networkidle" });
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.waitForURL(`${url}/sign-in`);
    await expect(page.getByLabel("Password")).toBeVisible();
  };
  await setUp(page, patchbay.setupLink);
  expect(await createKey(page, "Agent")).toMatch(/^pb/);

  for (const keepsHost of [false, true]) {
    proxy.keepsHost = keepsHost;
    await signOut();
    const token = await connectApp(page, url);
    const { headers, body } = mcpRequest("tools/call", { name: "system_current_time" }, LEGACY);
    const called = await page.request.post(`${url}/system/mcp`, {
      headers: { ...headers, authorization: `Bearer ${token}`, origin: url },
      data: body,
    });
    expect((await called.json()).result.structuredContent.items).toHaveLength(1);
  }
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name }) => name)).toContain("__Secure-authjs.session-token");
  expect(cookies.filter(({ secure }) => !secure)).toEqual([]);

  // A stranger at the same address uses up its attempts. This browser has its own.
  await signOut();
  const stranger = await page.context().browser().newPage({ ignoreHTTPSErrors: true });
  onCleanup(() => stranger.close());
  const { csrfToken } = await (await stranger.request.get(`${url}/api/auth/csrf`)).json();
  const form = { csrfToken, email: OWNER.email, password: "a wrong guess" };
  const guess = () =>
    stranger.request.post(`${url}/api/auth/callback/credentials`, { form, maxRedirects: 0 });
  const [guessed] = await Promise.all(Array.from({ length: 10 }, guess));
  await stranger.goto(`${url}/sign-in`);
  await signIn(stranger, OWNER.email, OWNER.password);
  await expect(problem(stranger)).toContainText("Too many attempts");
  await signIn(page, OWNER.email, OWNER.password);
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
  proxy.client = "192.0.2.2";
  await signIn(stranger, OWNER.email, OWNER.password);
  await expect(stranger.getByRole("button", { name: "Sign out" })).toBeVisible();

  const requestId = guessed.headers()["x-request-id"];
  expect(patchbay.output()).toMatch(
    new RegExp(`"${requestId}","address":"192.0.2.1".*A sign-in was refused`),
  );
  const lines = patchbay.output().split("\n");
  const logged = lines.filter((line) => !patchbay.stdout().includes(line)).join("\n");
  expect(logged).not.toContain(new URL(patchbay.setupLink).searchParams.get("token"));
  expect(logged).not.toMatch(/Error|failed/);
});
