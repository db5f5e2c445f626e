import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { addStep, button, card, pickReference, rest } from "./canvas";
import { addMember, goTo, problem, setUp, test } from "./console";

test.use({ actionTimeout: 10_000 });

test("a template is edited, saved, restored, exported and shown to a viewer", async ({
  page,
  patchbay,
}) => {
  const edges = page.locator(".react-flow__edge");
  const tab = (name: string) => page.getByRole("tab", { name }).click();
  const expectVersion = (number: number) =>
    expect(page.getByRole("status").getByText(`Version ${number}`)).toBeVisible();

  await setUp(page, patchbay.setupLink);
  await page.route("**/api/v1/providers", (route) => route.abort());
  await goTo(page, "Workflows");
  await page.getByRole("button", { name: "Sort orders by size" }).click();
  await expect(edges).toHaveCount(4);
  const path = new URL(page.url()).pathname;

  await test.step("test one step, which opening it does not change", async () => {
    await card(page, "is_large").click();
    await expect(problem(page)).toContainText("Patchbay does not answer");
    await page.unrouteAll();
    await button(page, "Try again").click();
    await expect(page.getByRole("combobox", { name: "Test" })).toHaveValue("at_least");
    await tab("Test");
    await page.getByLabel("Sample items").fill('{"trigger":{"amount":1}}');
    await tab("Parameters");
    await tab("Test");
    await button(page, "Test step").click();
    await expect(page.getByText("The item takes the false branch.")).toBeVisible();
    await expectVersion(1);
  });

  await test.step("connect by keyboard and by dragging, delete and undo", async () => {
    await card(page, "review").press("Enter");
    await tab("Connections");
    await page.getByLabel("Step to connect from").selectOption("approve");
    await button(page, "Connect").press("Enter");
    await expect(edges).toHaveCount(5);
    await button(page, "Undo").click();
    await expect(edges).toHaveCount(4);
    await card(page, "approve").locator(".source").dragTo(card(page, "review").locator(".target"));
    await expect(edges).toHaveCount(5);
    await card(page, "now").click();
    await page.keyboard.press("Delete");
    await expect(card(page, "review")).toContainText("1 problem");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await expectVersion(1);
    await page.keyboard.press("Control+Shift+z");
    await expect(edges).toHaveCount(5);
  });

  await test.step("an object, a number and a choice hold references", async () => {
    await card(page, "approve").click();
    await pickReference(page, "Fields", "trigger");
    await expect(page.getByRole("textbox", { name: "Fields" })).toHaveValue("{{trigger}}");
    await addStep(page, "review", "sleep");
    await pickReference(page, "Duration", "trigger.amount");
    await pickReference(page, "Unit", "review.decision");
    await expect(page.getByRole("textbox", { name: "Unit" })).toHaveValue("{{review.decision}}");
    await button(page, "Give Unit a fixed value").click();
    await page.getByRole("combobox", { name: "Unit" }).selectOption("hours");
    await tab("Settings");
    await page.getByRole("spinbutton", { name: "Retries" }).fill("2");
    await page.getByLabel("Continue on error").check();
    await page.getByLabel("ID", { exact: true }).fill("pause");
    await page.keyboard.press("Enter");
  });

  await test.step("unsaved changes and a colleague's version are both kept", async () => {
    const questions: string[] = [];
    page.on("dialog", (dialog) => {
      questions.push(dialog.message());
      return dialog.dismiss();
    });
    await page.getByRole("link", { name: "All workflows" }).click();
    await page.getByRole("heading", { level: 1 }).click();
    await page.evaluate(() => history.back());
    await expect.poll(() => questions).toEqual(Array(2).fill(expect.stringContaining("unsaved")));
    await expect(page).toHaveURL(patchbay.url + path);

    await rest(page, "PUT", path, { name: "Emptied elsewhere", draft: true });
    await button(page, "Save").click();
    await expect(problem(page)).toContainText("saved version 2 since you opened this");
    await button(page, "Save mine as version 3").click();
    await expectVersion(3);
    const { steps } = await rest(page, "GET", path);
    expect(steps.at(-1).parameters).toEqual({ duration: "{{trigger.amount}}", unit: "hours" });
    expect(steps.at(-1).settings).toEqual({ retries: 2, continueOnError: true });
  });

  await test.step("cancel a sleeping run, and restore the first version", async () => {
    await button(page, "Run").click();
    await button(page.getByRole("dialog"), "Run").click();
    await expect(card(page, "pause")).toContainText("Waiting");
    await button(page, "Cancel run").click();
    await button(page, "Stop the run").click();
    await expect(page.getByRole("status").getByText("Cancelled")).toBeVisible();
    await button(page, "Open workflow").click();
    await button(page, "Versions").click();
    await button(page, "Restore version 1").click();
    await expectVersion(4);
    await expect(edges).toHaveCount(4);
  });

  await test.step("export and import", async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export" }).click();
    const text = await readFile(await (await download).path(), "utf8");
    await goTo(page, "Workflows");
    await button(page, "Import").click();
    async function importFile(content: string) {
      const file = {
        name: "flow.json",
        mimeType: "application/json",
        buffer: Buffer.from(content),
      };
      await page.getByLabel("File").setInputFiles(file);
      await button(page, "Import workflow").click();
    }
    await importFile(text.slice(0, 200));
    await expect(problem(page)).toContainText("The file is not valid JSON");
    await importFile(
      `\uFEFF${text.replace("Sort orders", "Copied orders").replaceAll("\n", "\r\n")}`,
    );
    await expect(page.getByRole("heading", { name: "Copied orders by size" })).toBeVisible();
    await expect(edges).toHaveCount(4);
  });

  await test.step("a viewer finds it in the palette, and can only look", async () => {
    const viewer = await addMember(page, "viewer");
    await viewer.getByRole("button", { name: "Search" }).click();
    await viewer.getByRole("option", { name: "Sort orders by size" }).click();
    await card(viewer, "is_large").click();
    await viewer.keyboard.press("Delete");
    await expect(viewer.getByRole("textbox", { name: "Compared with" })).toBeDisabled();
    await expect(
      viewer.getByRole("button", { name: /^(Save|Run|Add.*|Delete.*|Insert.*)$/ }),
    ).toHaveCount(0);
  });
});
