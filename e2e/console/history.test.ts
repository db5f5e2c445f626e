import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { newId } from "@/lib/infra/ids";
import { Agent } from "@/testing/agent";
import { storedCall } from "@/testing/stored-calls";
import { expectGoodAppearance } from "./appearance";
import { addCredential, createKey, setUp, test } from "./console";
import { runSql } from "./run-sql";

const HTML = "<img src=x onerror=alert(1)>";
const HOUR_MS = 3_600_000;

test.use({ timezoneId: "Asia/Tokyo" });

const rowsOf = (page) => page.locator("tbody tr");
const filter = (page, name: string) => page.getByRole("combobox", { name });

async function store(patchbay, { organizationId: _, ...call }) {
  const columns = Object.keys(call).map((name) => `"${name}"`);
  const values = Object.values(call).map((value) => (value === null ? "NULL" : `'${value}'`));
  await runSql(
    patchbay,
    `INSERT INTO "Execution" ("organizationId", ${columns}) SELECT id, ${values} FROM "Organization"`,
  );
}

test("a call appears live, is filtered and exported, and its HTML stays text", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "Slack", { Name: "Workspace", "Access token": "xoxb-1-history" });
  await expect(page.getByRole("row", { name: "Workspace" })).toBeVisible();
  const agent = new Agent(patchbay.url, await createKey(page, "Support agent"), "");
  await page.goto(`${patchbay.url}/history`);
  await expect(page.getByText("No calls yet")).toBeVisible();

  patchbay.slack.answer({ json: { ok: true, channel: "<b>C1</b>", ts: "1.2" } });
  await agent.call("slack_send_message", { channel: "C1", text: HTML });
  await agent.call("system_current_time");
  await agent.rpc("system", "tools/call", { name: "=1+1" });
  await expect(rowsOf(page)).toHaveCount(3);
  await expectGoodAppearance(page, "history");

  await filter(page, "Status").selectOption("Refused");
  await expect(rowsOf(page)).toHaveText([/=1\+1/]);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export as CSV" }).click();
  expect((await download).suggestedFilename()).toMatch(/^patchbay-history-.+\.csv$/);
  const lines = (await readFile(await (await download).path(), "utf8")).split("\r\n");
  expect(lines.slice(1)).toEqual([expect.stringContaining(",'=1+1,refused,"), ""]);

  await filter(page, "Credential").selectOption("Workspace");
  await expect(page.getByText("No calls match")).toBeVisible();
  await filter(page, "Status").selectOption("All statuses");
  await page.reload();
  await expect(rowsOf(page)).toHaveText([/slack_send_message.*Workspace/]);

  await page.getByRole("link", { name: "slack_send_message" }).click();
  await expect(page.getByRole("figure", { name: "arguments" })).toContainText(HTML);
  await expect(page.getByRole("figure", { name: "output" })).toContainText("<b>C1</b>");
  await expect(page.locator("figure img, figure b")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Run again" })).toHaveAttribute(
    "href",
    `/catalogue/slack/slack_send_message?from=${page.url().split("/").at(-1)}`,
  );
  await expectGoodAppearance(page, "call");
});

test("a cut call says so, and a viewer filters calls without reading them", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  const old = storedCall(newId(), {
    at: Date.now() - 50 * HOUR_MS,
    tool: "slack_send_message",
    status: "failed",
    callerName: "Nightly report",
    credentialId: newId(),
    credentialType: "slack_oauth2",
    errorCode: "upstream_error",
    errorMessage: "Invite the app to #confidential.",
    arguments: JSON.stringify({ truncated: true, bytes: 102_400, preview: '{"text":"A long' }),
  });
  for (const call of [old, storedCall(newId())]) await store(patchbay, call);
  const runAgain = page.getByRole("link", { name: "Run again" });

  await page.goto(`${patchbay.url}/history/${old.id}`);
  await expect(page.getByText("This was 100 KB")).toBeVisible();
  await expect(page.getByText("#confidential")).toBeVisible();
  await expect(runAgain).toHaveCount(0);

  await runSql(patchbay, `UPDATE "Membership" SET role = 'viewer'`);
  await page.reload();
  await expect(page.getByText("Arguments and output are withheld")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("confidential");
  await expectGoodAppearance(page, "call-withheld");

  await page.getByRole("link", { name: "slack_oauth2" }).click();
  await expect(rowsOf(page)).toHaveText([/Nightly report/]);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("button", { name: "Agent" }).click();
  await expect(rowsOf(page)).toHaveText([/Agent/]);
  await page.goBack();
  await expect(rowsOf(page)).toHaveCount(2);

  await filter(page, "Time").selectOption("Last 24 hours");
  await expect(rowsOf(page)).toHaveText([/Agent/]);
  await filter(page, "Time").selectOption("Custom range");
  const inTokyo = (hoursAgo: number) =>
    new Date(Date.now() + (9 - hoursAgo) * HOUR_MS).toISOString().slice(0, 16);
  const from = inTokyo(51);
  await page.getByLabel("From", { exact: true }).fill(from);
  await page.getByLabel("To", { exact: true }).fill(inTokyo(49));
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(rowsOf(page)).toHaveText([/Nightly report/]);
  await expect(page.getByLabel("From", { exact: true })).toHaveValue(from);
  await expectGoodAppearance(page, "history-range");
});
