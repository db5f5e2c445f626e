import { OrganizationModel } from "@/lib/workflows/language/organization-model";
import { RunChanges } from "@/lib/workflows/runs/run-changes";
import { RunStarter } from "@/lib/workflows/runs/run-starter";
import { Runner } from "@/lib/workflows/runs/runner";
import { Runs } from "@/lib/workflows/runs/runs";
import { startFailureWorkflow } from "@/lib/workflows/triggers/failure-workflow";
import { Kinds } from "@/lib/workflows/triggers/kinds";
import { Scheduler } from "@/lib/workflows/triggers/scheduler";
import { Triggers } from "@/lib/workflows/triggers/triggers";
import { Versions } from "@/lib/workflows/versions";
import { Workflows } from "@/lib/workflows/workflows";
import { vendorWebhooks } from "@/providers/webhooks";
import type { AccessServices } from "./access";
import type { Base } from "./base";
import type { CallingServices } from "./calls";
import type { CredentialServices } from "./credentials";

export interface WorkflowServices {
  versions: Versions;
  model: OrganizationModel;
  workflows: Workflows;
  runs: Runs;
  runStarter: RunStarter;
  runner: Runner;
  kinds: Kinds;
  triggers: Triggers;
  scheduler: Scheduler;
}

export function wireWorkflows(
  below: Base & CredentialServices & AccessServices & CallingServices,
): WorkflowServices {
  const versions = new Versions(below.database, below.vault);
  const model = new OrganizationModel(below);
  const workflows = new Workflows({ ...below, model, versions });
  const running = { ...below, versions, model, workflows, changes: new RunChanges(below.pubsub) };
  const runs = new Runs(running);
  const runStarter = new RunStarter({ ...running, runs });
  const runner = new Runner(running);
  const kinds = new Kinds(vendorWebhooks);
  const triggering = { ...running, runStarter, kinds };
  runner.onEnd((run) => startFailureWorkflow(triggering, run));
  return {
    versions,
    model,
    workflows,
    runs,
    runStarter,
    runner,
    kinds,
    triggers: new Triggers(triggering),
    scheduler: new Scheduler(triggering),
  };
}
