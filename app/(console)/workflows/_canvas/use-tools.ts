import type { UseQueryResult } from "@tanstack/react-query";
import { useResource, useResources } from "@/app/_ui/rest";
import type { ProviderView, ToolView } from "@/lib/api/tool-views";
import type { ToolSummary } from "@/lib/catalog/tool-summary";
import type { Listing } from "@/lib/infra/database/paging";

/** A node as a step sees it: the output schema is that of one item. */
export type StepNode = Pick<
  ToolView,
  "inputSchema" | "outputSchema" | "accounts" | "credential" | "content"
>;

type WorkflowNode = Pick<StepNode, "inputSchema" | "outputSchema"> &
  Pick<ToolSummary, "name" | "title" | "description">;

interface Tools {
  providers: ProviderView[];
  toolOf(name: string): ToolSummary | undefined;
}

function useWorkflowNodes(): UseQueryResult<Listing<WorkflowNode>> {
  return useResource("/workflows/nodes");
}

/** Many parts of a page ask at each render, and a catalogue can have thousands of tools. */
let last: { listed?: ProviderView[]; nodes?: WorkflowNode[]; tools: Tools } | undefined;

/** What a step can be: the catalogue's tools, and the nodes that only workflows have. */
export function useTools(): Tools & { isKnown: boolean; error: Error | null } {
  const catalogue = useResource<Listing<ProviderView>>("/providers");
  const own = useWorkflowNodes();
  const [listed, nodes] = [catalogue.data?.items, own.data?.items];
  if (!last || last.listed !== listed || last.nodes !== nodes) {
    last = { listed, nodes, tools: combine(listed ?? [], nodes ?? []) };
  }
  return { ...last.tools, isKnown: Boolean(listed && nodes), error: catalogue.error ?? own.error };
}

function combine(listed: ProviderView[], nodes: WorkflowNode[]): Tools {
  const own = nodes.map(
    ({ name, title, description }): ToolSummary => ({
      name,
      title,
      description,
      providerId: "system",
      effect: "read",
    }),
  );
  const providers = listed.map((provider) => {
    // A run collects its own jobs.
    const tools = provider.tools.filter(({ name }) => name !== `${provider.id}_get_job`);
    return { ...provider, tools: provider.id === "system" ? [...own, ...tools] : tools };
  });
  const byName = new Map(providers.flatMap(({ tools }) => tools.map((tool) => [tool.name, tool])));
  return { providers, toolOf: (name) => byName.get(name) };
}

/** The schemas of these nodes, as each arrives. */
export function useStepNodes(names: string[]): {
  nodes: Map<string, StepNode>;
  error?: Error | null;
} {
  const { toolOf } = useTools();
  const own = useWorkflowNodes().data?.items;
  const nodes = new Map<string, StepNode>(
    own?.map((node) => [node.name, { ...node, accounts: [], credential: null }]),
  );
  const others = [...new Set(names)].filter((name) => own && toolOf(name) && !nodes.has(name));
  const reads = useResources<ToolView>(others.map((name) => `/tools/${name}`));
  for (const { data: tool } of reads) {
    const outputSchema = tool?.outputSchema.properties?.items?.items ?? {};
    if (tool) nodes.set(tool.name, { ...tool, outputSchema });
  }
  return { nodes, error: reads.find(({ error }) => error)?.error };
}
