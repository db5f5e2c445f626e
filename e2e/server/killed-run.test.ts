import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { closeDatabase, openDatabase } from "@/lib/infra/database/database";
import { Agent } from "@/testing/agent";
import { startServer } from "@/testing/built-server";
import { isClustered } from "@/testing/storage";
import { chain, endOf, itemsOf, numbered, saveWorkflow, startRun, step } from "@/testing/workflows";
import { POSTED, startSlackTeam } from "./slack-team";

const ITEMS = 200;
/** A cluster takes seconds to notice each death. */
const KILLS = isClustered ? 3 : 6;
const AT_ONCE = 4;
/** The server starts up to seven times, on a machine that other tests share. */
const PATIENCE_MS = 300_000;

/** After how many requests the server is killed, and how much later. Zero is before the answer. */
const [killPoints = []] = fc.sample(
  fc.uniqueArray(
    fc.record({
      request: fc.noBias(fc.integer({ min: 1, max: 18 })).map((place) => place * 20),
      delayMs: fc.noBias(fc.integer({ min: 0, max: 3 })),
    }),
    { selector: ({ request }) => request, minLength: KILLS, maxLength: KILLS },
  ),
  1,
);

function post(id: string, concurrency: number) {
  const message = { channel: "C1", text: `${id} {{trigger.n}}` };
  return step(id, "slack_send_message", message, {
    settings: { concurrency, retries: 2, continueOnError: true },
  });
}

/** Spares the test the 15 seconds after which a dead process's lease runs out. */
async function expireLeases(settings: Record<string, string>) {
  const database = await openDatabase(readConfig(settings));
  await database.run.updateMany({ where: { endedAt: null }, data: { dueAt: new Date(0) } });
  await closeDatabase(database);
}

test(
  "a run that is killed again and again sends no item twice, and gives each an outcome",
  async () => {
    const { settings, slack, ...team } = await startSlackTeam();
    let starting = Promise.resolve(team.server);
    slack.answer(async () => {
      const count = slack.requests.length;
      // A restarted server resumes the run before the test knows its process.
      const server = await starting;
      const point = killPoints.find(({ request }) => request === count);
      const kill = () => server.process.kill("SIGKILL");
      if (point?.delayMs === 0) kill();
      else if (point) setTimeout(kill, point.delayMs);
      return POSTED;
    });
    const workflowId = await saveWorkflow(
      team.admin,
      chain(post("first", 1), post("second", AT_ONCE)),
    );
    const id = await startRun(team.admin, workflowId, numbered(ITEMS));

    for (const _ of killPoints) {
      await (await starting).exited;
      await expireLeases(settings);
      starting = startServer(settings);
    }
    const admin = new Agent((await starting).url, team.admin.key, team.admin.keyId);
    const run = await endOf(admin, id);

    const seen = slack.requests.flatMap(({ json }) => json.text ?? []);
    expect(run.status).toBe("succeeded");
    expect(seen).toEqual([...new Set(seen)]);
    for (const { id: stepId } of run.steps) {
      const items = await itemsOf(admin, id, stepId);
      const unaccounted = items.filter(({ status, position, error }) =>
        status === "succeeded"
          ? !seen.includes(`${stepId} ${position}`)
          : error?.code !== "outcome_unknown",
      );
      expect([items.length, unaccounted]).toEqual([ITEMS, []]);
    }
    const unknown = run.steps.reduce((sum, step) => sum + step.unknown, 0);
    expect(unknown).toBeGreaterThan(0);
    expect(unknown).toBeLessThanOrEqual(KILLS * AT_ONCE);
  },
  PATIENCE_MS,
);
