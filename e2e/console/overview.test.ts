import { expect } from "@playwright/test";
import { periodAt } from "@/lib/executions/counters/periods";
import { Tally } from "@/lib/executions/counters/tally";
import { Agent } from "@/testing/agent";
import { expectGoodAppearance } from "./appearance";
import { addCredential, createKey, setUp, test } from "./console";
import { runSql } from "./run-sql";

const HOUR_MS = 3_600_000;
const TOOLS = [
  "slack_send_message",
  "postgres_query",
  "http_get",
  "telegram_send_message",
  "postgres_list_tables",
  "http_request",
  "postgres_describe_table",
  "system_current_time",
];

// Far from UTC, so that a day labelled in the browser's zone would be the wrong day.
test.use({ timezoneId: "America/Los_Angeles" });

/** Four weeks that grow, with daily and weekly swings and one bad day. */
async function countMonth(patchbay) {
  const tallies = new Map<string, Tally>();
  const totals = { succeeded: 0, failed: 0, refused: 0 };
  let serial = 0;
  for (let hoursAgo = 0; hoursAgo < 28 * 24; hoursAgo++) {
    const daysAgo = Math.floor(hoursAgo / 24);
    const isBadDay = daysAgo === 9;
    const volume = (60 - daysAgo) * (daysAgo % 7 > 4 ? 0.4 : 1) * (1.3 + Math.sin(hoursAgo / 3.8));
    for (let call = 0; call < volume; call++) {
      const spread = (step) => (serial * step) % 1;
      serial++;
      const tool = TOOLS[Math.floor(spread(Math.SQRT2) ** 3 * TOOLS.length)];
      const ranAs = spread(Math.E) < (isBadDay ? 0.15 : 0.02) ? "failed" : "succeeded";
      const status = spread(Math.LN2) < 0.01 ? "refused" : ranAs;
      const durationMs = Math.round(40 * (isBadDay ? 40 : 15) ** (spread(Math.LN10) ** 1.5));
      for (const span of ["hour", "day"] as const) {
        const period = `'${span}', ${periodAt(span, Date.now() - hoursAgo * HOUR_MS)}`;
        const tally = tallies.get(period) ?? new Tally();
        tally.add({ tool, status, durationMs }, true);
        tallies.set(period, tally);
      }
      totals[status]++;
    }
  }
  const rows = [...tallies].flatMap(([period, tally]) =>
    [...tally.counters()].map(([name, count]) => `(${period}, '${name}', ${count})`),
  );
  await runSql(
    patchbay,
    `INSERT INTO "CallCounter" SELECT id, counts.* FROM "Organization", (VALUES ${rows}) AS counts`,
  );
  return { ...totals, calls: serial };
}

test("the list ticks itself off, folds after the first call, and then goes", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  await expect(page.getByText("0 of 4 done")).toBeVisible();
  await expect(page.getByText("No calls to show")).toBeVisible();
  await expectGoodAppearance(page, "overview-empty");

  await addCredential(page, "Slack", { Name: "Workspace", "Access token": "xoxb-revoked-token" });
  await expect(page.getByText("Workspace").first()).toBeVisible();
  await page.goto(patchbay.url);
  const agent = new Agent(patchbay.url, await createKey(page, "Agent"), "");
  await page.goto(patchbay.url);
  await expect(page.getByRole("img", { name: "Done" })).toHaveCount(2);

  await agent.call("system_current_time");
  await expect(page.getByRole("link", { name: "Calls 1 100% succeeded" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Invite", exact: true })).toBeHidden();
  await page.getByText("3 of 4 done").click();
  await expect(page.getByRole("link", { name: "Invite", exact: true })).toBeVisible();
  await expectGoodAppearance(page, "overview-first-call");

  await runSql(patchbay, `UPDATE "Membership" SET role = 'editor'`);
  await page.reload();
  await expect(page.getByRole("list", { name: "Totals" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Get started" })).toBeHidden();
});

test("a month of calls is drawn, listed and linked to history", async ({ page, patchbay }) => {
  await setUp(page, patchbay.setupLink);
  await createKey(page, "Agent");
  const { calls, failed } = await countMonth(patchbay);
  await page.goto(patchbay.url);
  await expect(page.getByText("By hour, in America/Los_Angeles.")).toBeVisible();
  await expectGoodAppearance(page, "overview-day");

  await page.getByRole("link", { name: "30 days" }).click();
  await expect(page).toHaveURL(/\?range=30d$/);
  await page.reload();
  await expect(page.getByText("By day, in UTC.")).toBeVisible();
  await expect(
    page.getByRole("link", { name: `Calls ${calls.toLocaleString("en")}` }),
  ).toBeVisible();
  await expect(
    page.getByRole("link", { name: `Failed ${failed.toLocaleString("en")}` }),
  ).toHaveAttribute("href", /^\/history\?from=[\d-]+T00:00:00.000Z&status=failed$/);
  for (const chart of ["Calls", "Failures", "Latency"]) {
    const drawing = page.getByRole("img", { name: `${chart} by day` });
    await expect(drawing.locator(".recharts-rectangle, .recharts-dot").first()).toBeVisible();
  }

  await page.getByText("Show the charts as a table").click();
  const today = new Date().toLocaleString("en", {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  await expect(page.getByRole("rowheader")).toHaveCount(30);
  await expect(page.getByRole("rowheader").first()).toContainText(today);
  await expectGoodAppearance(page, "overview-month");

  await page.getByRole("list", { name: "Busiest tools" }).getByRole("link").first().click();
  await expect(page).toHaveURL(/\/history\?from=.+&tool=slack_send_message$/);
});

test("a failing credential is shown to those who may see it, and a viewer is refused nothing", async ({
  page,
  patchbay,
}) => {
  await setUp(page, patchbay.setupLink);
  await addCredential(page, "Slack", { Name: "Workspace", "Access token": "xoxb-revoked-token" });
  await expect(page.getByText("Workspace").first()).toBeVisible();
  await page.goto(patchbay.url);
  await runSql(
    patchbay,
    `UPDATE "Credential" SET status = 'failing', "statusMessage" = 'Revoked.'`,
  );

  const failing = page.getByRole("link", { name: "Workspace Revoked." });
  await expect(failing).toHaveAttribute("href", /^\/credentials\/[0-9a-f-]{36}$/);
  await expectGoodAppearance(page, "overview-attention");

  await page.goto("about:blank");
  await runSql(patchbay, `UPDATE "Membership" SET role = 'viewer'`);
  const answers: string[] = [];
  page.on("response", (response) => {
    const { pathname } = new URL(response.url());
    if (pathname.startsWith("/api/v1")) answers.push(`${response.status()} ${pathname}`);
  });
  await page.goto(`${patchbay.url}/?range=unknown`);
  await expect(page.getByText("once an editor or an agent calls")).toBeVisible();
  await expectGoodAppearance(page, "overview-viewer");

  await expect(page.getByRole("main").getByRole("link")).toHaveText([
    "24 hours",
    "7 days",
    "30 days",
    "catalogue",
  ]);
  expect(answers).toContain("200 /api/v1/overview");
  expect(answers.filter((answer) => !answer.startsWith("200"))).toEqual([]);
});
