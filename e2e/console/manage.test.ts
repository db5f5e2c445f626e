import { expect } from "@playwright/test";
import { Agent } from "@/testing/agent";
import { addCredential, createKey, problem, setUp, test } from "./console";

test("a credential is tested, and deleted after a question", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "Slack", { "Access token": "xoxb-1-token" });
  patchbay.slack.answer(
    { json: { ok: true, user: "bot", team: "Example" } },
    { json: { ok: false, error: "token_revoked" } },
  );

  await page.getByRole("button", { name: "Test Slack" }).click();
  await expect(page.getByText("It works, as bot in Example.")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Test Slack" }).click();
  await expect(problem(page)).toContainText("token_revoked");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Delete Slack" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No credentials yet")).toBeVisible();
});

test("a refused credential says why, and keeps what was typed", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);

  await addCredential(page, "HTTP", { Origin: "api.example.com", Secret: "key-12345" });

  await expect(problem(page)).toContainText("https://");
  await expect(page.getByLabel("Secret")).toHaveValue("key-12345");
});

test("a key is shown once, and stops working when it is revoked", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  const key = await createKey(page, "Support agent");
  const agent = new Agent(patchbay.url, key, "");
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await page.content()).not.toContain(key);
  expect((await agent.call("system_current_time")).items).toHaveLength(1);

  await page.getByRole("button", { name: "Revoke Support agent" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();

  await expect(page.getByRole("row", { name: /Support agent.*Revoked/ })).toBeVisible();
  expect((await agent.call("system_current_time")).error).toContain("revoked");
});
