import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Role } from "@/lib/infra/database/database";
import { type Launched, startServer } from "@/testing/built-server";
import { onCleanup, runCleanups, takeCleanups } from "@/testing/cleanup";
import { type FakeVendor, startFakeVendor } from "@/testing/fake-vendor";
import { OWNER } from "@/testing/owner";
import { scratchStorage } from "@/testing/storage";
import { runSql } from "./run-sql";

interface Installation extends Launched {
  url: string;
  slack: FakeVendor;
  setupLink: string;
  /** The settings with which a test opens the same database. */
  storage: Record<string, string>;
}

type Settings = Record<string, string>;

const EMPTY_DATABASE = ["Organization", "User", "OAuthArtifact", "Installation"]
  .map((table) => `DELETE FROM "${table}";`)
  .join("");

async function install(settings: Settings = {}): Promise<Installation> {
  const slack = await startFakeVendor();
  const storage = await scratchStorage();
  const server = await startServer({
    ...storage,
    PATCHBAY_UPSTREAMS: JSON.stringify({ "https://slack.com": slack.url }),
    PATCHBAY_ALLOWED_PRIVATE_HOSTS: "127.0.0.1",
    ...settings,
  });
  await expect.poll(server.stdout).toContain("/setup?token=");
  const setupLink = /http\S+\/setup\S+/.exec(server.stdout())?.[0] ?? "";
  return { ...server, slack, setupLink, storage };
}

/**
 * Each test gets an empty installation of the production build, and fails on any script error. A
 * new process takes seconds to load its pages, so only a test with settings of its own starts one.
 */
export const test = base.extend<
  { settings: Settings | undefined; patchbay: Installation },
  { shared: Installation }
>({
  settings: undefined,
  shared: [
    async ({ browserName: _ }, use) => {
      const installation = await install();
      const stop = takeCleanups();
      await use(installation);
      await stop();
    },
    { scope: "worker" },
  ],
  patchbay: async ({ page, settings, shared }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(settings ? await install(settings) : shared);
    await page.close();
    await runCleanups();
    shared.slack.answer();
    await runSql(shared, EMPTY_DATABASE);
    expect(errors).toEqual([]);
  },
});

export async function setUp(page: Page, setupLink: string): Promise<void> {
  await page.goto(setupLink);
  await page.getByLabel("Organization").fill("Example Team");
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
}

export async function signIn(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
}

export async function goTo(page: Page, section: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name: section }).click();
  await expect(page.getByRole("heading", { level: 1, name: section })).toBeVisible();
}

/** A page that shares no cookie with this one. */
export async function openBrowser(page: Page): Promise<Page> {
  const other = await page.context().browser()?.newPage();
  if (!other) throw new Error("The page has no browser");
  onCleanup(() => other.close());
  return other;
}

/** Leaves the dialog that shows the link open. */
export async function invite(page: Page, role: Role, email: string): Promise<string> {
  await goTo(page, "Members");
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await page.getByLabel("Email").fill(email);
  await page.getByRole("radio", { name: new RegExp(`^${role}`, "i") }).check();
  await page.getByRole("button", { name: "Create link" }).click();
  return copy(page, "invitation link");
}

/** Invites a new person, who joins with the owner's password. Answers with their own page. */
export async function addMember(
  page: Page,
  role: Role,
  email = `${role}@example.com`,
): Promise<Page> {
  const link = await invite(page, role, email);
  await page.getByRole("button", { name: "Done" }).click();

  const member = await openBrowser(page);
  await member.goto(link);
  await member.getByLabel("Password").fill(OWNER.password);
  await member.getByRole("button", { name: "Create account and join" }).click();
  await expect(member.getByRole("heading", { level: 1, name: "Overview" })).toBeVisible();
  return member;
}

export async function addCredential(
  page: Page,
  provider: string,
  fields: Record<string, string>,
): Promise<void> {
  await goTo(page, "Credentials");
  await page.getByRole("link", { name: "Add credential" }).click();
  await page.getByRole("link", { name: provider }).click();
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(value);
  }
  await page.getByRole("button", { name: "Save credential" }).click();
}

/** Leaves the dialog that shows the key open. */
export async function createKey(page: Page, name: string): Promise<string> {
  await goTo(page, "API keys");
  await page.getByRole("link", { name: "Create key" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByRole("button", { name: "Create key" }).click();
  return copy(page, "key");
}

/** Presses a copy button, and answers with what is then on the clipboard. */
export async function copy(page: Page, label: string): Promise<string> {
  const button = page.getByRole("button", { name: `Copy ${label}`, exact: true });
  await button.click();
  await expect(button).toHaveText("Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** What the page says went wrong. Next keeps an alert of its own, to announce navigation. */
export function problem(page: Page): Locator {
  return page.locator("p[role=alert]");
}
