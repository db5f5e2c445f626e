import { expect } from "@playwright/test";
import { OWNER } from "@/testing/owner";
import { goTo, problem, setUp, signIn, test } from "./console";

test("the setup link works once, and only with its token", async ({ page, patchbay }) => {
  await page.goto(patchbay.url);
  await expect(page.getByRole("heading", { name: "Finish setting up" })).toBeVisible();
  await page.goto(`${patchbay.url}/setup?token=guess`);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();

  await setUp(page, patchbay.setupLink);

  await page.goto(patchbay.setupLink);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();
});

test("signing in returns to the page that asked for it", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  expect((await page.request.get(`${patchbay.url}/api/v1/credentials`)).status()).toBe(401);

  await page.goto(`${patchbay.url}/credentials/new?type=slack_oauth2`);
  await signIn(page, OWNER.email, "not the password");
  await expect(problem(page)).toHaveText("That email and password do not match.");
  await expect(page.getByLabel("Email")).toHaveValue(OWNER.email);
  await signIn(page, OWNER.email.toUpperCase(), OWNER.password);

  await expect(page.getByRole("heading", { name: "Connect Slack" })).toBeVisible();
});

test("a session that ends leaves a filled form, and no other page", async ({
  page,
  context,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  await page.goto(`${patchbay.url}/credentials/new?type=slack_oauth2`);
  await page.getByLabel("Name").fill("Support");
  await page.getByLabel(/^Access token/).fill("xoxb-typed");
  await context.clearCookies();

  await page.getByRole("button", { name: "Save credential" }).click();
  await expect(problem(page).first()).toContainText("Your session has ended");
  await page.waitForResponse("**/api/v1/me");
  await page.waitForTimeout(500);
  await expect(page.getByLabel(/^Access token/)).toHaveValue("xoxb-typed");

  await page.reload();
  await signIn(page, OWNER.email, OWNER.password);
  await goTo(page, "History");
  await context.clearCookies();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("signing in never leads on to another origin", async ({ page, context, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  // A console page would notice the missing cookie, and reload itself in the meantime.
  await page.goto("about:blank");
  await context.clearCookies();

  await page.goto(`${patchbay.url}/sign-in?next=//127.0.0.1:${patchbay.slack.port}/`);
  await signIn(page, OWNER.email, OWNER.password);

  await expect(page).toHaveURL(`${patchbay.url}/`);
});

test("a page on another origin cannot use the session", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const keys = `${patchbay.url}/api/v1/api-keys`;
  patchbay.slack.answer({ headers: { "content-type": "text/html" }, body: "<p>Elsewhere</p>" });
  await page.goto(patchbay.slack.url);

  const refusal = page.waitForResponse(keys);
  await page.evaluate(async (url) => {
    const body = JSON.stringify({ scopes: ["admin"] });
    await fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body });
  }, keys);

  expect((await refusal).status()).toBe(403);
  expect(await (await page.request.get(keys)).json()).toMatchObject({ items: [] });
});
