import type { GuardedNode } from "@/lib/access/tool-policy";
import type { Catalog } from "@/lib/catalog/catalog";
import type { NodeSource } from "@/lib/catalog/catalogs";
import type { Credentials } from "@/lib/credentials/credentials";
import { parseReference } from "@/lib/credentials/reference";
import type { Config } from "@/lib/infra/config";
import type { Credential, Database, WorkflowRow } from "@/lib/infra/database/database";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { Runs } from "@/lib/workflows/runs/runs";
import { stepNode } from "@/lib/workflows/step-nodes";
import type { Versions } from "@/lib/workflows/versions";
import { hintsOf } from "./hints";
import { WORKFLOW_PROVIDER } from "./provider";
import { runAsJob } from "./run-as-job";

interface Dependencies {
  config: Config;
  database: Database;
  credentials: Credentials;
  versions: Versions;
  runs: Runs;
  runStarter: RunStarter;
}

/** Adds an organization's published workflows to its catalogue, each as a tool. */
export class PublishedWorkflows implements NodeSource {
  constructor(private readonly deps: Dependencies) {}

  async version(organizationId: string): Promise<string> {
    const rows = await this.published(organizationId);
    if (rows.length === 0) return "";
    const accounts = await this.privateAccounts(organizationId);
    return [
      ...rows.map(({ id, version }) => `${id}/${version}`),
      ...accounts.map(({ id }) => id),
    ].join();
  }

  async nodes(organizationId: string, below: Catalog): Promise<GuardedNode[]> {
    const accounts = await this.privateAccounts(organizationId);
    const rows = await this.published(organizationId);
    return (await Promise.all(rows.map((row) => this.nodeOf(row, below, accounts)))).flat();
  }

  /** None if the catalogue has lost one of its steps' nodes, whose hints are then unknown. */
  private async nodeOf(
    row: WorkflowRow,
    catalog: Catalog,
    privateAccounts: Credential[],
  ): Promise<GuardedNode[]> {
    const {
      name,
      description,
      inputSchema,
      steps: all,
    } = (await this.deps.versions.read(row)).definition;
    const enabled = all.filter(({ settings }) => !settings?.disabled);
    const steps = enabled.flatMap(({ node }) => stepNode(catalog, node) ?? []);
    if (steps.length < enabled.length || !row.toolName) return [];

    const used = enabled
      .flatMap((step) => Object.values(step.credentials ?? {}))
      .map(parseReference);
    const readingSteps = enabled
      .filter((_, index) => steps[index]?.hints.readOnly)
      .map(({ id }) => id);
    return [
      {
        name: row.toolName,
        provider: WORKFLOW_PROVIDER,
        title: name,
        description: description?.trim() || `Run the workflow "${name}".`,
        hints: hintsOf(steps),
        input: { properties: {}, ...inputSchema } as JsonSchema,
        steps,
        judgedByStep: true,
        privateToId: privateAccounts.find(({ id }) => used.includes(id))?.privateToId,
        ...runAsJob(this.deps, row.id, readingSteps),
      },
    ];
  }

  private published(organizationId: string): Promise<WorkflowRow[]> {
    return this.deps.database.workflow.findMany({
      where: { organizationId, published: true, ready: true },
      orderBy: { id: "asc" },
    });
  }

  private async privateAccounts(organizationId: string): Promise<Credential[]> {
    return (await this.deps.credentials.all(organizationId)).filter((row) => row.privateToId);
  }
}
