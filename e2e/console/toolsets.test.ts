import { expect } from "@playwright/test";
import { startFakeVendor } from "@/testing/fake-vendor";
import { expectGoodAppearance } from "./appearance";
import { rest } from "./canvas";
import { addCredential, copy, goTo, setUp, test } from "./console";
import { beginSignIn } from "./signing-in-client";

/** An official client that has only the URL signs in, and the person makes their choices. */
async function connect(page, version, url, choose) {
  const callback = await startFakeVendor();
  callback.answer({ body: "Back in the app" });
  const app = { name: "Assistant", redirectUrl: `${callback.url}/callback` };
  const { link, finish } = await beginSignIn(version, url, app);
  await page.goto(link);
  await choose();
  await page.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(page.getByText("Back in the app")).toBeVisible();
  return finish(new URL(page.url()));
}

test("one consent covers every tool, with HTTP only when ticked", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "Slack", { Name: "Workspace", "Access token": "xoxb-1-token" });
  await expect(page.getByRole("row", { name: "Workspace" })).toBeVisible();
  await goTo(page, "MCP setup");
  const url = await copy(page, "MCP URL");
  expect(await copy(page, "snippet")).toBe(
    `claude mcp add --transport http patchbay ${patchbay.url}/mcp`,
  );
  await expectGoodAppearance(page, "mcp-setup");

  const plain = await connect(page, "1.x", url, async () => {});
  const withHttp = await connect(page, "2.x", url, async () => {
    await page.getByLabel("Allow HTTP").check();
    await page.getByLabel("Only some").check();
    await page.getByRole("checkbox", { name: "Workspace Slack" }).check();
    await expectGoodAppearance(page, "consent-to-all");
  });

  const search = { name: "search_tools", arguments: { query: "fetch a URL" } };
  expect((await plain.callTool(search)).content[0].text).not.toContain("http_get");
  expect((await withHttp.callTool(search)).structuredContent.items[0].name).toBe("http_get");
});

test("a toolset is made, connected, edited and deleted", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await goTo(page, "Toolsets");
  await expect(page.getByText("No toolsets yet")).toBeVisible();
  await page.getByRole("button", { name: "Create toolset" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Support desk");
  for (const [query, tool] of [
    ["give the money back", "stripe_create_refund"],
    ["slack", "slack_send_message"],
  ]) {
    await page.getByLabel("Find tools").fill(query);
    await page.getByRole("checkbox", { name: tool }).check();
  }
  await expectGoodAppearance(page, "toolset-dialog");
  await page.getByRole("button", { name: "Create", exact: true }).click();
  const url = await copy(page, "MCP URL");
  expect(url).toBe(`${patchbay.url}/toolset-support-desk/mcp`);
  await expect(page.getByRole("link", { name: "Create refund" })).toBeVisible();
  await expectGoodAppearance(page, "toolset");

  const client = await connect(page, "2.x", url, () =>
    expect(page.getByRole("group", { name: "Providers" })).toContainText("Slack, Stripe"),
  );
  const listed = async () => (await client.listTools()).tools.map(({ name }) => name);
  expect(await listed()).toEqual(["slack_send_message", "stripe_create_refund"]);

  await page.goto(`${patchbay.url}/toolsets`);
  await page.getByRole("link", { name: "Support desk" }).click();
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("button", { name: "Remove stripe_create_refund" }).click();
  const tools = ["slack_list_channels", "stripe_create_refund"];
  await rest(page, "PATCH", new URL(page.url()).pathname, { tools });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("someone else's changes")).toBeVisible();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await listed()).toEqual(["slack_list_channels"]);

  await page.getByRole("button", { name: "Delete Support desk" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No toolsets yet")).toBeVisible();
  await goTo(page, "Connected apps");
  await expect(page.getByText("Revoked")).toBeVisible();
});
