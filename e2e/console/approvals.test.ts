import { expect } from "@playwright/test";
import { Agent } from "@/testing/agent";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";
import { expectGoodAppearance } from "./appearance";
import { rest } from "./canvas";
import { addCredential, createKey, goTo, problem, setUp, test } from "./console";

const MESSAGE = { channel: "C1", messageId: "1712345678.000100" };

async function setUpSlack(page, { setupLink, slack }) {
  slack.answer({ json: { ok: true, channel: "C1", ts: MESSAGE.messageId } });
  await setUp(page, setupLink);
  await addCredential(page, "Slack", { Name: "Workspace", "Access token": "xoxb-1-token" });
  await expect(page.getByRole("row", { name: "Workspace" })).toBeVisible();
  const key = await createKey(page, "Support agent");
  await page.getByRole("button", { name: "Done" }).click();
  return key;
}

test("a client of /mcp finds a tool, calls it, is held on a destructive one, and completes it after approval", async ({
  page,
  patchbay,
}) => {
  const key = await setUpSlack(page, patchbay);
  await goTo(page, "Approvals");
  await expect(page.getByText("Nothing is waiting")).toBeVisible();

  const client = await OFFICIAL_CLIENTS["2.x"](`${patchbay.url}/mcp`, {
    authorization: `Bearer ${key}`,
  });
  async function find(query) {
    const { structuredContent } = await client.callTool({
      name: "search_tools",
      arguments: { query },
    });
    const [{ name, callWith }] = structuredContent.items;
    return (args) => client.callTool({ name: callWith, arguments: { name, arguments: args } });
  }
  const send = await find("send a Slack message");
  const [posted] = (await send({ channel: "C1", text: "Oops" })).structuredContent.items;
  const remove = await find("delete a Slack message");
  const erase = () => remove(posted);
  const paths = () => patchbay.slack.requests.map(({ path }) => path);

  const [{ text }] = (await erase()).content;
  expect(text).toMatch(/^approval_required: /);
  await expect(page.getByRole("link", { name: "Approvals 1 waiting" })).toBeVisible();
  await expect(page.getByRole("article")).toContainText(/Support agent.*Workspace/);

  await page.goto(/http\S+/.exec(text)[0]);
  await expect(page.getByText(MESSAGE.messageId)).toBeVisible();
  await expectGoodAppearance(page, "approval");
  expect(paths()).toEqual(["/api/chat.postMessage"]);
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Tell the agent to go on")).toBeVisible();

  expect((await erase()).structuredContent).toEqual({ items: [MESSAGE] });
  expect(paths()).toEqual(["/api/chat.postMessage", "/api/chat.delete"]);
  await expect(page.getByText("The call was made")).toBeVisible();
});

test("a policy is edited in a form, and the calls it holds are announced and denied together", async ({
  page,
  patchbay,
}) => {
  const agent = new Agent(patchbay.url, await setUpSlack(page, patchbay), "");
  const send = (channel, text) => agent.call("slack_send_message", { channel, text });

  await page.getByRole("link", { name: "Policy of Support agent" }).click();
  await page.getByRole("button", { name: "Add exception" }).click();
  await page.getByLabel("Subject of exception 1").selectOption("slack_send_message");
  await page.getByRole("button", { name: "Add rule" }).click();
  await page.getByLabel("Applies to").selectOption("Every Slack tool");
  await page.getByLabel("Field", { exact: true }).selectOption("channel");
  await page.getByLabel("Test").selectOption("matches the pattern");
  await page.getByLabel("Pattern", { exact: true }).fill("C1");
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect(problem(page)).toContainText("must begin with ^");
  await page.getByLabel("Test").selectOption("is one of");
  await page.getByLabel("Values").fill(" C1 \nC2\n");
  const question = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("navigation").getByRole("link", { name: "History" }).click();
  await question;
  const again = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("button", { name: "Sign out" }).click();
  await again;
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect(problem(page)).toContainText("Sign in again in another tab");
  await page.context().addCookies(cookies);
  const path = `/api-keys/${page.url().split("/").at(-1)}/policy`;
  await rest(page, "POST", path, { otherwise: "deny" });
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect(problem(page)).toContainText("Someone has changed this policy");
  await page.getByRole("button", { name: "Replace theirs with mine" }).click();
  await page.locator("summary", { hasText: "Slack" }).click();
  const tool = (name) => page.getByRole("listitem").filter({ hasText: name });
  await expect(tool("slack_send_message")).toContainText(/one of "C1", "C2".*Asks/);
  await expect(tool("slack_find_user")).toContainText("Denied");
  await expectGoodAppearance(page, "policy");

  await goTo(page, "Settings");
  await page.getByRole("button", { name: "Announce approvals" }).click();
  await page.getByLabel("Tool").selectOption("slack_send_message");
  await page.getByLabel("Channel").fill("#approvals");
  await expectGoodAppearance(page, "announcement");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Through slack_send_message")).toBeVisible();

  expect((await send("C3", "Hello")).error).toMatch(/^forbidden: A policy/);
  await send("C1", "Open report\u202efdp.exe\nThanks");
  await send("C2", "Hello");
  await goTo(page, "Approvals");
  await expect(page.getByText("report⟦U+202E⟧fdp.exe")).toBeVisible();
  await page.getByLabel("Select all 2").check();
  await expectGoodAppearance(page, "inbox");
  await page.getByRole("button", { name: "Deny selected" }).click();
  await page.getByLabel("Reason").fill("Not today");
  await page.getByRole("button", { name: "Deny", exact: true }).click();
  await expect(page.getByText("Denied 2 calls.")).toBeVisible();

  expect((await send("C2", "Hello")).error).toMatch(/denied this call.*Not today/);
  expect(patchbay.slack.requests).toMatchObject([
    { json: { channel: "#approvals", text: expect.stringContaining("for approval") } },
  ]);
});
