import { type Browser, expect, type Page } from "@playwright/test";
import { runCommand } from "@/testing/built-server";
import { OWNER } from "@/testing/owner";
import { scratchStorage } from "@/testing/storage";
import { expectGoodAppearance } from "./appearance";
import { test as base, problem, setUp, signIn } from "./console";

const NEW_PASSWORD = "a different long password";

const test = base.extend({ settings: async ({ page: _ }, use) => use(await scratchStorage()) });

test.beforeEach(async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await page.goto(`${patchbay.url}/account`);
});

/** Signs in from another browser, and answers with a way to ask how REST now treats it. */
async function signInElsewhere(browser: Browser, url: string) {
  const page = await browser.newPage();
  await page.goto(`${url}/account`);
  await signIn(page, OWNER.email, OWNER.password);
  await expect(page.getByLabel("Current password")).toBeVisible();
  return async () => (await page.request.get(`${url}/api/v1/credentials`)).status();
}

async function changePassword(page: Page, current: string, repeated = NEW_PASSWORD) {
  await page.getByLabel("Current password").fill(current);
  await page.getByLabel("New password", { exact: true }).fill(NEW_PASSWORD);
  await page.getByLabel("New password again").fill(repeated);
  await page.getByRole("button", { name: "Change password" }).click();
}

test("a new password ends the other sign-ins and keeps this one", async ({
  page,
  browser,
  patchbay,
}) => {
  const statusElsewhere = await signInElsewhere(browser, patchbay.url);
  await changePassword(page, "not the password");
  await expect(problem(page)).toHaveText("The current password is wrong.");
  await changePassword(page, OWNER.password, "mistyped password");
  await expect(problem(page)).toHaveText("The two new passwords differ.");
  expect(await statusElsewhere()).toBe(200);

  await changePassword(page, OWNER.password);

  await expect(page.getByText("Your password is saved")).toBeVisible();
  await expect(page.getByLabel("Current password")).toBeEmpty();
  expect(await statusElsewhere()).toBe(401);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Account");
  await expectGoodAppearance(page, "account");
});

test("signing out ends a copy of the cookie too", async ({ page, context, patchbay }) => {
  const copy = await context.cookies();
  await page.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

  await context.addCookies(copy);

  expect((await page.request.get(`${patchbay.url}/api/v1/credentials`)).status()).toBe(401);
});

test("signing out everywhere asks first, then ends every sign-in", async ({
  page,
  browser,
  patchbay,
}) => {
  const statusElsewhere = await signInElsewhere(browser, patchbay.url);
  await page.getByRole("button", { name: "Sign out everywhere" }).click();
  await expectGoodAppearance(page, "sign-out-everywhere");
  expect(await statusElsewhere()).toBe(200);

  await page.getByRole("dialog").getByRole("button", { name: "Sign out everywhere" }).click();

  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expect(page.getByRole("button", { name: /Continue with/ })).toHaveCount(0);
  expect(await statusElsewhere()).toBe(401);
});

test("the operator resets a password while the server runs", async ({ page, settings }) => {
  const reset = (email: string, password: string) =>
    runCommand(["user", "reset-password", "--email", email], {
      ...settings,
      PATCHBAY_PASSWORD: password,
    });
  const refusal = (text: string) => ({ code: 1, output: expect.stringContaining(text) });
  expect(await reset("nobody@example.com", NEW_PASSWORD)).toMatchObject(refusal("No account has"));
  expect(await reset(OWNER.email, "")).toMatchObject(refusal("PATCHBAY_PASSWORD"));

  expect(await reset(" Owner@Example.com", NEW_PASSWORD)).toMatchObject({ code: 0 });

  await page.reload();
  await signIn(page, OWNER.email, NEW_PASSWORD);
  await expect(page.getByLabel("Current password")).toBeVisible();
});

test("next-auth's own route counts towards the same limit on attempts", async ({
  page,
  context,
  request,
  patchbay,
}) => {
  const route = `${patchbay.url}/api/auth`;
  const { csrfToken } = await (await request.get(`${route}/csrf`)).json();
  for (const password of [...Array(10).fill("wrong"), OWNER.password]) {
    const form = { csrfToken, email: OWNER.email, password };
    await request.post(`${route}/callback/credentials`, { form, maxRedirects: 0 });
  }
  expect(await (await request.get(`${route}/session`)).json()).toBeNull();

  await context.clearCookies();
  await page.reload();
  await signIn(page, OWNER.email, OWNER.password);
  await expect(problem(page)).toContainText("Too many attempts");
});
