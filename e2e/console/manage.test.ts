import { expect } from "@playwright/test";
import { Agent } from "@/testing/agent";
import { expectGoodAppearance } from "./appearance";
import { addCredential, copy, createKey, goTo, problem, setUp, test } from "./console";

const press = (page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a credential is tested, mended, renamed and deleted", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "Slack", { "Access token": "xoxb-1-token" });
  await page
    .getByRole("row", { name: /Untested Shared/ })
    .getByRole("link")
    .click();
  await expect(page.getByRole("heading", { name: "Slack Untested" })).toBeVisible();
  const id = (await copy(page, "reference")).replace("credential:organization:", "");
  const calls = page.getByRole("link", { name: "View calls" });
  await expect(calls).toHaveAttribute("href", `/history?credential=${id}`);
  patchbay.slack.answer(
    { json: { ok: false, error: "token_revoked" } },
    { json: { ok: true, user: "bot", team: "Example" } },
  );

  await press(page, "Test Slack");
  await expect(page.getByRole("dialog")).toContainText("token_revoked");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("heading", { name: "Slack Failing" })).toBeVisible();
  await expectGoodAppearance(page, "credential");

  await page.getByLabel("Access token").fill("xoxb-2-token");
  await press(page, "Replace secret");
  await expect(page.getByRole("heading", { name: "Slack Untested" })).toBeVisible();
  await expect(page.getByLabel("Access token")).toHaveValue("");
  await press(page, "Test Slack");
  await expect(page.getByText("It works, as bot in Example.")).toBeVisible();
  expect(patchbay.slack.requests[1]?.headers.authorization).toBe("Bearer xoxb-2-token");
  await expectGoodAppearance(page, "credential-test");
  await page.keyboard.press("Escape");
  // Until it has gone, the dialog keeps the focus, and what is typed would miss the field.
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByLabel("Name").fill("Support");
  await page.getByRole("radio", { name: "Private" }).check();
  await press(page, "Save settings");
  await expect(page.getByRole("heading", { name: "Support Working" })).toBeVisible();
  await goTo(page, "Credentials");
  await expect(page.getByRole("row", { name: /Support.*Working Private/ })).toBeVisible();
  await expectGoodAppearance(page, "credentials");
  await page.getByLabel("Status").selectOption("Failing");
  await expect(page.getByText("No credential matches")).toBeVisible();

  await page.goto(`${patchbay.url}/credentials/${id}`);
  await press(page, "Delete Support");
  await press(page, "Delete");
  await expect(page.getByText("No credentials yet")).toBeVisible();
});

test("a refusal keeps what was typed, and a new origin needs the secret", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "HTTP", { Origin: "api.example.com", Secret: "key-12345" });
  await expect(problem(page)).toContainText("https://");
  await expect(page.getByLabel("Secret")).toHaveValue("key-12345");

  await page.getByLabel("Origin").fill("https://api.example.com");
  await page.getByRole("radio", { name: "Private" }).check();
  await expectGoodAppearance(page, "credential-new");
  await press(page, "Save credential");
  await page
    .getByRole("row", { name: /HTTP.*Private/ })
    .getByRole("link")
    .click();
  await expect(page.getByLabel("Origin")).toHaveValue("https://api.example.com");
  expect(await page.content()).not.toContain("key-12345");

  await page.getByLabel("Origin").fill("https://other.example.com");
  await press(page, "Save connection");
  await expect(problem(page)).toContainText('enter "apiKey" again');
  await page.getByLabel(/^Secret/).fill("key-67890");
  await press(page, "Save connection");
  await expect(page.getByText("The next call uses it.")).toBeVisible();
  await expect(page.getByLabel("Origin")).toHaveValue("https://other.example.com");
  await expect(page.getByLabel(/^Secret/)).toHaveValue("");
});

test("a key is shown once, and its old secret stops when it is rotated", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  const attempt = async (key: string) =>
    (await new Agent(patchbay.url, key, "").call("system_current_time")).error ?? "ran";
  const first = await createKey(page, "Support agent");
  await press(page, "Done");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await page.content()).not.toContain(first);
  expect(await attempt(first)).toBe("ran");

  await press(page, "Rotate Support agent");
  await expectGoodAppearance(page, "key-rotate");
  await press(page, "Rotate");
  const second = await copy(page, "key");
  await expectGoodAppearance(page, "key-result");
  await press(page, "Done");
  expect([await attempt(first), await attempt(second)]).toEqual([
    expect.stringContaining("not valid"),
    "ran",
  ]);

  await page.getByRole("link", { name: "Calls of Support agent" }).click();
  await expect(page).toHaveURL(/\/history\?caller=/);
  await expect(page.getByRole("row", { name: /system_current_time/ })).toHaveCount(2);
});

test("revoking a key names the keys that it made, and ends them", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await page.goto(`${patchbay.url}/keys?new`);
  await page.getByLabel("Name").fill("Deployer");
  await page.getByLabel("Expires").selectOption("In 30 days");
  await page.getByRole("radio", { name: /^Read Only/ }).check();
  await page.getByRole("checkbox", { name: /^admin/ }).check();
  await page.getByRole("checkbox", { name: "System" }).check();
  await expectGoodAppearance(page, "key-new");
  await press(page, "Create key");
  const parent = new Agent(patchbay.url, await copy(page, "key"), "");
  const made = await parent.rest("POST", "/api-keys", { name: "Worker", scopes: ["mcp:invoke"] });

  await page.goto(`${patchbay.url}/keys`);
  const worker = page.getByRole("row", { name: /^Worker/ });
  await expect(worker).toContainText(/made by “Deployer”.*Read.*system.*in 30 days/);
  await expectGoodAppearance(page, "keys");
  await press(page, "Revoke Deployer");
  await expect(page.getByRole("dialog")).toContainText("end with it: “Worker”");
  await expectGoodAppearance(page, "key-revoke");
  await press(page, "Revoke");

  await expect(worker).toContainText("Revoked");
  const child = new Agent(patchbay.url, made.body.key, "");
  expect((await child.call("system_current_time")).error).toContain("revoked");
});
