import type { Callers } from "@/lib/access/callers";
import { can } from "@/lib/access/permissions";
import type { Config } from "@/lib/infra/config";
import type { Database, RunRow } from "@/lib/infra/database/database";
import type { Log } from "@/lib/infra/log";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { StepState } from "@/lib/workflows/runs/run-view";
import type { Versions } from "@/lib/workflows/versions";
import { stillCurrent } from "./holder";

const SOURCE = "failure";

interface Dependencies {
  config: Config;
  database: Database;
  log: Log;
  callers: Callers;
  versions: Versions;
  runStarter: RunStarter;
}

/**
 * Starts the workflow that a failed run's version names, narrowed by whoever saved that version.
 * It may be called again after a crash: the unique key makes one run of that.
 */
export async function startFailureWorkflow(deps: Dependencies, run: RunRow): Promise<void> {
  const { config, database, log, callers, versions, runStarter } = deps;
  // A failure workflow's own failure starts nothing, so no chain of them can close.
  if (run.status !== "failed" || run.source === SOURCE) return;
  const { organizationId } = run;
  const { definition, author } = await versions.read({ ...run, id: run.workflowId });
  const workflowId = definition.failureWorkflowId;
  if (!workflowId) return;

  const starter = await stillCurrent(callers, author, organizationId);
  const exists = await database.workflow.count({ where: { id: workflowId, organizationId } });
  if (!exists || !starter || !can(starter, "run workflows")) {
    log.warn({ run: run.id }, "A failure workflow is gone, or whoever named it has lost access");
    return;
  }

  // Codes only: a message may quote an item, which this workflow's author may not be able to read.
  const failures = await database.runEntry.groupBy({
    by: ["errorCode"],
    where: { runId: run.id, status: "failed" },
  });
  const codes = [run, ...failures].flatMap(({ errorCode }) => errorCode ?? []);
  const steps: StepState[] = JSON.parse(run.steps);
  const item = {
    workflowId: run.workflowId,
    workflowName: definition.name,
    runId: run.id,
    url: `${config.url}/history/runs/${run.id}`,
    errorCodes: [...new Set(codes)].sort(),
    failedSteps: steps.filter(({ status }) => status === "failed").map(({ id }) => id),
    failedItems: steps.reduce((sum, { failed }) => sum + failed, 0),
  };
  await runStarter.start({
    workflowId,
    starter,
    source: SOURCE,
    items: [item],
    uniqueKey: `failure of ${run.id}`,
    unattended: true,
  });
}
