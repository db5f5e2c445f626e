import type { ReactNode } from "react";
import { CodeBlock } from "@/app/_ui/copy";
import { Section } from "@/app/_ui/headings";
import { curlCommand, KEY_PLACEHOLDER } from "@/app/_ui/snippets";
import { Tabs } from "@/app/_ui/tabs";
import type { ToolView } from "@/lib/api/tool-views";
import type { JsonObject } from "@/lib/infra/json";
import type { Format } from "@/lib/nodes/declarations";
import { JsonBlock } from "./scroller";

const FORMATS: { format: Format; title: string; use: string }[] = [
  { format: "mcp", title: "MCP", use: "The tool as tools/list gives it to a client." },
  { format: "openai", title: "OpenAI", use: "An entry of tools in the Responses API." },
  { format: "anthropic", title: "Anthropic", use: "An entry of tools in the Messages API." },
  { format: "gemini", title: "Gemini", use: "An entry of a tool's functionDeclarations." },
];

interface Props {
  tool: ToolView;
  url: string;
  /** What the form holds now. */
  args: JsonObject;
}

export function Declarations({ tool, url, args }: Props): ReactNode {
  const tabs = [
    explained(
      "curl",
      "The call that the form would make. The key needs the mcp:invoke scope.",
      <CodeBlock text={curlCommand(url, KEY_PLACEHOLDER, args)} label="curl call" />,
    ),
    ...FORMATS.map(({ format, title, use }) =>
      explained(title, use, <JsonBlock value={tool.declarations[format]} label="declaration" />),
    ),
  ];
  return (
    <Section title="Use it from code">
      <Tabs label="Declared for" tabs={tabs} />
    </Section>
  );
}

function explained(
  title: string,
  use: string,
  block: ReactNode,
): { title: string; content: ReactNode } {
  const content = (
    <div className="grid grid-cols-1 gap-2">
      <p className="text-muted-foreground">{use}</p>
      {block}
    </div>
  );
  return { title, content };
}
