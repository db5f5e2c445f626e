import { type APIResponse, expect } from "@playwright/test";
import { startClientSite } from "@/testing/client-site";
import { startFakeVendor } from "@/testing/fake-vendor";
import { register } from "@/testing/oauth-app";
import { OWNER } from "@/testing/owner";
import { expectGoodAppearance } from "./appearance";
import { addMember, test as base, goTo, problem, setUp, signIn } from "./console";
import { beginSignIn, SDKS } from "./signing-in-client";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
  site: async ({}, use) => use(await startClientSite()),
  settings: ({ site }, use) => use({ NODE_EXTRA_CA_CERTS: site.certificateFile }),
});

const MESSAGE = { name: "slack_send_message", arguments: { channel: "C1", text: "Hello" } };
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Where the app waits for the browser to come back. */
async function startCallback() {
  const listener = await startFakeVendor();
  listener.answer({ body: "Back in the app" });
  return { ...listener, redirectUrl: `${listener.url}/callback` };
}

async function press(page, name) {
  await button(page, name).click();
  await expect(page.getByText("Back in the app")).toBeVisible();
  return new URL(page.url());
}

async function addSlackAccount(page, url, name) {
  const data = { type: "slack_oauth2", name, data: { accessToken: `xoxb-1-${name}-token` } };
  const response = await page.request.post(`${url}/api/v1/credentials`, {
    data,
    headers: { origin: url },
  });
  expect(response.status()).toBe(201);
}

test("both official clients go from 401 to a result, by registration and by document", async ({
  page,
  patchbay,
  site,
}) => {
  await setUp(page, patchbay.setupLink);
  await addSlackAccount(page, patchbay.url, "Support");
  await addSlackAccount(page, patchbay.url, "Sales");
  await goTo(page, "Connected apps");
  await expect(page.getByText("No apps yet")).toBeVisible();
  await button(page, "Sign out").click();
  await page.waitForURL(/sign-in/);
  const { redirectUrl, requests } = await startCallback();
  patchbay.slack.answer({ json: { ok: true, channel: "C1", ts: "1.2" } });

  const clients = [];
  for (const version of Object.keys(SDKS)) {
    for (const way of ["registered", "published"]) {
      const name = `${version} ${way}`;
      const document = { client_name: name, redirect_uris: ["http://127.0.0.1/callback"] };
      const clientMetadataUrl = way === "published" ? site.publish(document) : undefined;
      const app = { name, redirectUrl, clientMetadataUrl };
      const flow = await beginSignIn(version, `${patchbay.url}/slack/mcp`, app);

      await page.goto(flow.link);
      if (clients.length === 0) await signIn(page, OWNER.email, OWNER.password);
      await expect(page.getByRole("heading", { name: `Connect ${name}` })).toBeVisible();
      await expect(page.getByRole("definition")).toHaveText([
        clientMetadataUrl ? new URL(clientMetadataUrl).host : /^Unknown/,
        "127.0.0.1",
      ]);
      await page.getByLabel("Only some").check();
      await page.getByRole("checkbox", { name: "Sales" }).check();
      if (clients.length === 0) await expectGoodAppearance(page, "consent");
      const client = await flow.finish(await press(page, "Allow"));

      // With no working access token, the client must refresh by itself.
      flow.saved.tokens.access_token = "lost";
      const { structuredContent } = await client.callTool(MESSAGE);
      expect(structuredContent).toEqual({ items: [{ channel: "C1", messageId: "1.2" }] });
      clients.push(client);
    }
  }
  const sent = patchbay.slack.requests.map(({ headers }) => headers.authorization);
  expect(sent).toEqual(Array(4).fill("Bearer xoxb-1-Sales-token"));
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(["GET"]));

  await page.goto(`${patchbay.url}/apps`);
  await expect(page.getByRole("row", { name: /Slack · Ask Sales/ })).toHaveCount(4);
  await button(page, "Revoke 1.x registered").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("row", { name: /1.x registered.*Revoked/ })).toBeVisible();
  await expectGoodAppearance(page, "connected-apps");
  await expect(clients[0].callTool(MESSAGE)).rejects.toThrow();
  expect((await clients[1].callTool(MESSAGE)).isError).toBeFalsy();

  await page.getByRole("link", { name: "Calls of 2.x published" }).click();
  await expect(page.getByRole("row", { name: `2.x published (${OWNER.email})` })).toHaveCount(1);
  expect(patchbay.output()).not.toMatch(/pb[ar]_|NOTICE/);
});

test("consent is the signed-in person's own, given on Patchbay's own page", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  const editor = await addMember(page, "editor");
  const { redirectUrl } = await startCallback();
  const client = { client_name: "<b>Agent</b>", redirect_uris: [redirectUrl] };
  const query = new URLSearchParams({
    client_id: (await register(patchbay.url, client)).body.client_id,
    redirect_uri: redirectUrl,
    response_type: "code",
    code_challenge: "c".repeat(43),
    code_challenge_method: "S256",
  });
  const link = `${patchbay.url}/authorize?${query}`;

  const policy = (await page.goto(link)).headers()["content-security-policy"];
  expect(policy).toContain("frame-ancestors 'none'");
  // It would block the way back to the app.
  expect(policy).not.toContain("form-action");
  await expect(page.getByRole("heading", { name: "Connect <b>Agent</b>" })).toBeVisible();

  // The same post with the same cookies, first as if from another page, then as it is.
  const consentUrl = page.url();
  let forged: APIResponse;
  await page.route(
    consentUrl,
    async (route) => {
      const headers = { ...(await route.request().allHeaders()), origin: "https://example.com" };
      forged = await route.fetch({ headers });
      await route.continue();
    },
    { times: 1 },
  );
  await page.getByLabel("Server").selectOption("/system/mcp");
  expect((await press(page, "Allow")).searchParams.has("code")).toBe(true);
  expect(forged.ok()).toBe(false);
  await page.goto(consentUrl);
  await expect(page.getByRole("heading", { name: "This request has ended" })).toBeVisible();

  // Someone else signs in while the page is open.
  await page.goto(link);
  await page.getByLabel("Server").selectOption("/http/mcp");
  await expectGoodAppearance(page, "consent-choosing-server");
  await page.context().addCookies(await editor.context().cookies());
  await button(page, "Allow").click();
  await expect(problem(page)).toContainText("no longer signed in as this person");
  await page.reload();
  await expect(page.getByText("Signed in as editor@example.com")).toBeVisible();

  await button(page, "Switch account").click();
  await signIn(page, OWNER.email, OWNER.password);
  await expect(page.getByText(`Signed in as ${OWNER.email}`)).toBeVisible();
  expect((await press(page, "Deny")).searchParams.get("error")).toBe("access_denied");

  await page.goto(link.replace("callback", "elsewhere"));
  await expect(page.getByRole("heading", { name: "This app cannot connect" })).toBeVisible();
  await expectGoodAppearance(page, "consent-refused");
});

test("the person chooses an app's scopes on the platform server", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const app = { name: "Operator", redirectUrl: (await startCallback()).redirectUrl };
  await page.goto((await beginSignIn("2.x", `${patchbay.url}/absent/mcp`, app)).link);
  await expect(page.getByText("has a server at /absent/mcp")).toBeVisible();
  await expect(button(page, "Allow")).toHaveCount(0);

  const flow = await beginSignIn("1.x", `${patchbay.url}/platform/mcp`, app);
  await page.goto(flow.link);
  await page.getByRole("checkbox", { name: /^platform:read/ }).uncheck();
  await button(page, "Allow").click();
  await expect(problem(page)).toContainText("Choose at least one");
  await page.getByRole("checkbox", { name: /^workflows:trigger/ }).check();
  await expectGoodAppearance(page, "consent-platform");

  const client = await flow.finish(await press(page, "Allow"));
  const { structuredContent } = await client.callTool({ name: "platform_who_am_i", arguments: {} });
  expect(structuredContent.items[0].caller.scopes).toEqual(["workflows:trigger"]);
});
