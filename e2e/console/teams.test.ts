import { expect, type Page } from "@playwright/test";
import { Agent } from "@/testing/agent";
import { OWNER } from "@/testing/owner";
import { expectGoodAppearance } from "./appearance";
import {
  addMember,
  createKey,
  goTo,
  invite,
  openBrowser,
  problem,
  setUp,
  signIn,
  test,
} from "./console";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });
const switcher = (page: Page) => page.getByTitle("Switch organization");

async function confirm(page: Page, name: string): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

async function createOrganization(page: Page, name: string): Promise<void> {
  await switcher(page).click();
  await page.getByRole("menuitem", { name: "New organization" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await confirm(page, "Create organization");
  await expect(switcher(page)).toHaveText(name);
}

test("a member joins, is demoted, and is removed with their key", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const editor = await addMember(page, "editor");
  const agent = new Agent(patchbay.url, await createKey(editor, "Editor's agent"), "");
  expect((await agent.call("system_current_time")).items).toHaveLength(1);

  await page.reload();
  await button(page, "Change role of editor@example.com").click();
  await page.getByRole("radio", { name: /^Viewer/ }).check();
  await expectGoodAppearance(page, "change-role");
  await confirm(page, "Save role");
  await expect(page.getByRole("row", { name: /editor@example.com Viewer/ })).toBeVisible();
  await editor.goto(`${patchbay.url}/audit`);
  await expect(heading(editor, "Your role cannot open this page")).toBeVisible();
  const links = editor.getByRole("navigation").getByRole("link");
  await expect(links).toHaveText([
    "Overview",
    "Catalogue",
    "Workflows",
    "MCP setup",
    "Toolsets",
    "History",
    "Members",
    "Account",
  ]);

  await button(page, "Remove editor@example.com").click();
  await expect(page.getByRole("dialog")).toContainText("API keys, private credentials and pending");
  await confirm(page, "Remove");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await agent.call("system_current_time")).error).toContain("not valid");
  await links.getByText("Members").click();
  await expect(heading(editor, "You are not in an organization")).toBeVisible();
  await expectGoodAppearance(editor, "no-organization");
  await button(editor, "Sign out").click();
  await expect(heading(editor, "Sign in")).toBeVisible();

  await goTo(page, "Audit log");
  await expectGoodAppearance(page, "audit");
  await page.getByRole("main").getByRole("link", { name: "Members" }).click();
  await expect(page).toHaveURL(/subject=member/);
  await expect(page.locator("tbody tr")).toHaveText([/removed/, /From editor to viewer/, /joined/]);
});

test("an invitation is for one address, until it is revoked", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const link = await invite(page, "admin", "admin@example.com");
  await expectGoodAppearance(page, "invitation-link");
  await confirm(page, "Done");
  await expectGoodAppearance(page, "members");
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill(OWNER.email);
  await confirm(page, "Create link");
  await expect(problem(page)).toContainText("already a member");
  await expectGoodAppearance(page, "invite");
  await confirm(page, "Cancel");

  const visitor = await openBrowser(page);
  await visitor.goto(`${patchbay.url}/sign-in?next=${new URL(link).pathname}`);
  await signIn(visitor, OWNER.email, OWNER.password);
  await button(visitor, "Sign out and continue").click();
  await visitor.getByLabel("Password").fill(OWNER.password);
  await expectGoodAppearance(visitor, "join");

  await button(page, "Revoke admin@example.com").click();
  await confirm(page, "Revoke");
  await expect(page.getByText("Nobody is waiting to join")).toBeVisible();
  await button(visitor, "Create account and join").click();
  await expect(problem(visitor)).toContainText("was revoked");
  await visitor.reload();
  await expect(heading(visitor, "This link does not work")).toBeVisible();
});

test("an existing account signs in to accept, switches and leaves", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const member = await addMember(page, "viewer");
  await button(member, "Sign out").click();
  await expect(heading(member, "Sign in")).toBeVisible();
  await createOrganization(page, "Second");

  await member.goto(await invite(page, "admin", "viewer@example.com"));
  await member.getByRole("link", { name: "Sign in to accept" }).click();
  await signIn(member, "viewer@example.com", OWNER.password);
  await button(member, "Accept invitation").click();
  await expect(switcher(member)).toHaveText("Second");

  await switcher(member).click();
  await expect(member.getByRole("menuitemradio")).toHaveCount(2);
  await expectGoodAppearance(member, "switcher");
  await member.getByRole("menuitemradio", { name: "Example Team" }).click();
  await expect(switcher(member)).toHaveText("Example Team");
  await goTo(member, "Members");
  await button(member, "Leave").click();
  await expectGoodAppearance(member, "leave");
  await confirm(member, "Leave");
  await expect(switcher(member)).toHaveText("Second");
});

test("each tab changes the settings of its own organization", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await createOrganization(page, "Second");
  await goTo(page, "Settings");
  const otherTab = await page.context().newPage();
  await otherTab.goto(patchbay.url);
  await switcher(otherTab).click();
  await otherTab.getByRole("menuitemradio", { name: "Example Team" }).click();
  await expect(switcher(otherTab)).toHaveText("Example Team");

  await page.getByLabel("Name", { exact: true }).fill("Support");
  await button(page, "Save name").click();
  await expect(switcher(page)).toHaveText("Support");
  await page.getByLabel("Keep calls for").selectOption("7");
  await button(page, "Save retention").click();
  await expectGoodAppearance(page, "shorten-history");
  await confirm(page, "Shorten history");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.reload();
  await expect(page.getByLabel("Keep calls for")).toHaveValue("7");
  await expectGoodAppearance(page, "settings");
  await goTo(otherTab, "Settings");
  await expect(otherTab.getByLabel("Name", { exact: true })).toHaveValue("Example Team");

  await button(page, "Delete organization").click();
  await page.getByLabel("Type its name").fill("Example Team");
  await confirm(page, "Delete for good");
  await expect(problem(page)).toContainText("Support");
  await expectGoodAppearance(page, "delete-organization");
  await page.getByLabel("Type its name").fill("Support");
  await confirm(page, "Delete for good");
  await expect(switcher(page)).toHaveText("Example Team");
});

test("on a phone the navigation unfolds from a menu button", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByRole("navigation")).toBeHidden();
  await button(page, "Menu").click();
  await goTo(page, "Members");
  await expect(page.getByRole("navigation")).toBeHidden();
  await button(page, "Menu").click();
  await expectGoodAppearance(page, "menu");
});
