import { expect } from "@playwright/test";
import { expectGoodAppearance } from "./appearance";
import { copy, setUp, test } from "./console";

test("a workflow gets a webhook, a schedule and a vendor's trigger", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const created = await page.request.post(`${patchbay.url}/api/v1/workflows`, {
    headers: { origin: patchbay.url },
    data: {
      name: "Greet",
      steps: [{ id: "clock", node: "system_current_time" }],
      edges: [{ from: "trigger", to: "clock" }],
    },
  });
  await page.goto(`${patchbay.url}/workflows/${(await created.json()).id}`);
  await page.getByText("Trigger", { exact: true }).click();
  const card = (name) => page.getByRole("region", { name: `${name} trigger` });
  async function add(name) {
    await page.getByRole("button", { name: "Add trigger" }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .click();
  }

  await add("Webhook");
  const [url, secret] = [await copy(page, "URL"), await copy(page, "secret")];
  const send = (key) => fetch(url, { method: "POST", headers: { authorization: `Bearer ${key}` } });
  expect([(await send(secret)).status, (await send("guess")).status]).toEqual([200, 401]);
  await expect(card("Webhook")).toContainText("does not have the trigger's secret");
  await card("Webhook").getByRole("link", { name: "View run" }).scrollIntoViewIfNeeded();
  await expectGoodAppearance(page, "trigger-webhook");
  await card("Webhook").getByRole("switch").click();
  await expect(card("Webhook").getByRole("switch")).not.toBeChecked();
  expect((await send(secret)).status).toBe(403);

  await add("Schedule");
  await page.getByLabel("Cron").fill("61 2 * * *");
  await expect(page.getByRole("dialog")).toContainText("minute: 61");
  await page.getByLabel("Cron").fill("30 2 * * *");
  await page.getByRole("dialog").getByLabel("Time zone").fill("Europe/Berlin");
  await expect(page.getByRole("dialog")).toContainText("At 02:30");
  await expectGoodAppearance(page, "trigger-schedule");
  await page.getByRole("button", { name: "Save schedule" }).click();
  await expect(card("Schedule")).toContainText("At 02:30 (Europe/Berlin)");
  await expect(page.getByRole("group", { name: /^Step trigger/ })).toContainText("Schedule is on");

  await card("Schedule").getByRole("button", { name: "Settings" }).click();
  const { items } = await (await page.request.get(`${patchbay.url}/api/v1/triggers`)).json();
  await page.request.patch(`${patchbay.url}/api/v1/triggers/${items[0].id}`, {
    headers: { origin: patchbay.url },
    data: { settings: { cron: "30 2 * * *", timeZone: "Europe/Paris" } },
  });
  await page.getByRole("button", { name: "Save schedule" }).click();
  await expect(page.getByRole("dialog")).toContainText("Close this to see theirs");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(card("Schedule")).toContainText("Europe/Paris");

  await add("Slack");
  await expect(card("Slack")).toContainText("Enter the trigger's signing secret first.");
  await card("Slack").getByRole("button", { name: "Settings" }).click();
  await page.getByLabel(/^Signing secret/).fill("0123456789abcdef");
  await expectGoodAppearance(page, "trigger-settings");
  await page.getByRole("button", { name: "Save settings" }).click();
  await card("Slack").getByRole("switch").click();
  await expect(card("Slack").getByRole("switch")).toBeChecked();

  await page.getByText("clock", { exact: true }).click();
  await page
    .getByRole("button", { name: /^Insert a reference/ })
    .first()
    .click();
  await expect(page.getByRole("option", { name: /trigger\.threadTs/ })).toBeVisible();

  await page.goto(`${patchbay.url}/workflows?q=farewell`);
  await expect(page.getByText("No workflow matches")).toBeVisible();
  await page.getByRole("searchbox").fill("GREE");
  await expect(page.getByRole("row", { name: "Greet" })).toContainText("At 02:30 (Europe/Paris)");
  await expect(page).toHaveURL(/q=GREE$/);
});
