import { expect, type Page } from "@playwright/test";
import { type FakeReply, type FakeVendor, startFakeVendor } from "@/testing/fake-vendor";
import { freePort } from "@/testing/loopback";
import { OWNER } from "@/testing/owner";
import { expectGoodAppearance } from "./appearance";
import { test as base, problem, setUp, signIn } from "./console";
import { CLIENT, type OpenIdProvider, startOpenIdProvider } from "./openid-provider";

const EDITOR = "editor@example.com";

interface Providers {
  site: URL;
  sso: OpenIdProvider;
  google: OpenIdProvider;
  github: FakeVendor;
}

const test = base.extend<{ providers: Providers }>({
  providers: async ({ page: _ }, use) => {
    const site = new URL(`http://127.0.0.1:${await freePort()}`);
    const callback = `${site}api/auth/callback`;
    await use({
      site,
      sso: await startOpenIdProvider(`${callback}/oidc`),
      google: await startOpenIdProvider(`${callback}/google`, "https://accounts.google.com"),
      github: await startFakeVendor(),
    });
  },
  settings: ({ providers: { site, sso, google, github } }, use) =>
    use({
      PORT: site.port,
      PATCHBAY_URL: site.origin,
      PATCHBAY_OIDC_ISSUER: sso.url,
      PATCHBAY_OIDC_NAME: "Example SSO",
      PATCHBAY_OIDC_CLIENT_ID: CLIENT.id,
      PATCHBAY_OIDC_CLIENT_SECRET: CLIENT.secret,
      PATCHBAY_GOOGLE_CLIENT_ID: CLIENT.id,
      PATCHBAY_GOOGLE_CLIENT_SECRET: CLIENT.secret,
      PATCHBAY_GITHUB_CLIENT_ID: CLIENT.id,
      PATCHBAY_GITHUB_CLIENT_SECRET: CLIENT.secret,
      PATCHBAY_UPSTREAMS: JSON.stringify({
        "https://accounts.google.com": google.url,
        "https://github.com": github.url,
        "https://api.github.com": github.url,
      }),
    }),
});

test.beforeEach(({ page, patchbay }) => setUp(page, patchbay.setupLink));

/** Signs in afresh through a provider, on the way to `path`. */
async function continueWith(page: Page, name: string, path = "/account") {
  await openSignedOut(page, `/sign-in?next=${path}`);
  await page.getByRole("button", { name: `Continue with ${name}` }).click();
}

const open = (page: Page, path: string) => page.goto(new URL(path, page.url()).href);

async function openSignedOut(page: Page, path: string) {
  // A console page would notice the missing cookie, and reload itself in the meantime.
  await open(page, "/livez");
  await page.context().clearCookies();
  await open(page, path);
}

const expectAccount = (page: Page, email: string) =>
  expect(page.getByText(`How you sign in as ${email}.`)).toBeVisible();

/** Answers with the path of the invitation's link. */
async function invite(page: Page, email: string) {
  const { origin } = new URL(page.url());
  const response = await page.request.post(`${origin}/api/v1/invitations`, {
    headers: { origin },
    data: { email, role: "editor" },
  });
  return new URL((await response.json()).link).pathname;
}

async function joinWithPassword(page: Page) {
  const link = await invite(page, EDITOR);
  await openSignedOut(page, link);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByLabel("Password").press("Enter");
  await expect(page).not.toHaveURL(/invite/);
}

test("an account opens to its verified address, and then to the subject", async ({
  page,
  providers: { sso, google },
}) => {
  sso.visitor = { sub: "1", email: OWNER.email, email_verified: false };
  await continueWith(page, "Example SSO");
  await expect(problem(page)).toContainText("has not verified your email address");
  await expectGoodAppearance(page, "sign-in-refused");

  sso.visitor = { sub: "1", email: OWNER.email.toUpperCase(), email_verified: true };
  await page.getByRole("button", { name: "Continue with Example SSO" }).click();
  await expectAccount(page, OWNER.email);
  await expect(page.getByRole("listitem").filter({ hasText: "Example SSO" })).toContainText(
    "Linked on",
  );
  await expectGoodAppearance(page, "account-linked");

  sso.visitor = { sub: "1", email: "renamed@example.com", email_verified: true };
  await continueWith(page, "Example SSO");
  await expectAccount(page, OWNER.email);

  google.visitor = sso.visitor;
  await continueWith(page, "Google");
  await expect(problem(page)).toContainText("No account or open invitation");
  google.visitor = { sub: "2", email: OWNER.email, email_verified: true };
  await continueWith(page, "Google");
  await expectAccount(page, OWNER.email);
});

test("an invited person gets an account, accepts, and may set a password", async ({
  page,
  providers: { sso },
}) => {
  const link = await invite(page, EDITOR);
  sso.visitor = { sub: "1", email: EDITOR };
  await continueWith(page, "Example SSO", link);
  await expect(problem(page)).toContainText("has not verified your email address");

  sso.visitor.email_verified = true;
  await page.getByRole("button", { name: "Continue with Example SSO" }).click();
  await expect(page).toHaveURL(({ pathname }) => pathname === link);
  await page.getByRole("button", { name: "Accept invitation" }).click();
  await expect(page).not.toHaveURL(/invite/);

  await open(page, "/account");
  await page.getByLabel("New password", { exact: true }).fill(OWNER.password);
  await page.getByLabel("New password again").fill(OWNER.password);
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByLabel("Current password")).toBeVisible();
});

test("the address's owner takes over an account made through its invitation", async ({
  page,
  context,
  providers: { sso },
}) => {
  await joinWithPassword(page);
  const earlier = await context.cookies();

  sso.visitor = { sub: "1", email: EDITOR, email_verified: true };
  await continueWith(page, "Example SSO");
  await expect(page.getByText("Its password was removed.")).toBeVisible();
  await expectGoodAppearance(page, "reclaimed");
  await page.getByRole("link", { name: "Continue" }).click();
  await expectAccount(page, EDITOR);

  await context.addCookies(earlier);
  await page.reload();
  await signIn(page, EDITOR, OWNER.password);
  await expect(problem(page)).toHaveText("That email and password do not match.");
});

test("linking keeps the password, and unlinking lasts", async ({ page, providers: { sso } }) => {
  await joinWithPassword(page);
  await open(page, "/account");
  const link = page.getByRole("button", { name: "Link Example SSO", exact: true });

  sso.visitor = { sub: "1", email: OWNER.email, email_verified: true };
  await link.click();
  await expect(problem(page)).toContainText("has a different email address");
  await expectAccount(page, EDITOR);

  sso.visitor = { sub: "2", email: EDITOR, email_verified: true };
  await link.click();
  await expect(page.getByText("The provider is linked.")).toBeVisible();
  await continueWith(page, "Example SSO");
  await expect(page.getByLabel("Current password")).toBeVisible();

  await page.getByRole("button", { name: "Unlink Example SSO" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Unlink" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await continueWith(page, "Example SSO");
  await expect(problem(page)).toContainText("was unlinked");
});

function answerAsGitHub(
  github: FakeVendor,
  emails: object[],
  token: FakeReply = { json: { access_token: "gho_1", token_type: "bearer" } },
) {
  github.answer(({ path, query }) => {
    if (path === "/login/oauth/access_token") return token;
    if (path === "/user") return { json: { id: 7, email: OWNER.email } };
    if (path === "/user/emails") return { json: emails };
    const location = `${query.redirect_uri}?code=1&state=${query.state}`;
    return { status: 302, headers: { location } };
  });
}

test("GitHub opens an account only to an address that it has verified", async ({
  page,
  providers: { github },
}) => {
  const primary = { email: "home@example.com", primary: true, verified: true };
  answerAsGitHub(github, [primary, { email: OWNER.email, primary: false, verified: false }]);
  await continueWith(page, "GitHub");
  await expect(problem(page)).toContainText("No account or open invitation");

  answerAsGitHub(github, [primary, { email: OWNER.email, primary: false, verified: true }]);
  await continueWith(page, "GitHub");
  await expectAccount(page, OWNER.email);
});

test("a failure shows a fixed message, and the log has its cause", async ({
  page,
  patchbay,
  providers: { github },
}) => {
  await continueWith(page, "Example SSO");
  await expect(problem(page)).toContainText("cancelled or refused");
  await expect.poll(patchbay.output).toMatch(/"provider":"oidc".*access_denied/);

  const failures: [FakeReply, string][] = [
    [{ json: { error: "incorrect_client_credentials" } }, "incorrect_client_credentials"],
    [
      { status: 401, headers: { "www-authenticate": 'Basic error="invalid_client"' } },
      "invalid_client",
    ],
    [{ json: { access_token: "gho_unlogged" } }, "token_type"],
    ["reset", "did not answer"],
  ];
  for (const [reply, cause] of failures) {
    answerAsGitHub(github, [], reply);
    await continueWith(page, "GitHub");
    await expect(problem(page)).toContainText("could not be completed");
    await expect.poll(patchbay.output).toMatch(new RegExp(`"provider":"github".*${cause}`));
  }
  expect(patchbay.output()).not.toContain("gho_unlogged");

  await open(page, "/sign-in?error=Call+this+number");
  await expect(problem(page)).toContainText("could not be completed");
});
