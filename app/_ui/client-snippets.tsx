import type { ReactNode } from "react";
import { CodeBlock } from "./copy";
import { snippetsFor } from "./snippets";
import { Tabs } from "./tabs";

interface Props {
  server: { id: string; url: string };
  apiKey: string;
}

export function ClientSnippets({ server, apiKey }: Props): ReactNode {
  const tabs = snippetsFor(server, apiKey).map(({ client, instruction, text }) => ({
    title: client,
    content: (
      <div className="grid grid-cols-1 gap-2">
        <p className="text-muted-foreground">{instruction}</p>
        <CodeBlock text={text} label="snippet" />
      </div>
    ),
  }));
  return <Tabs label="Client" tabs={tabs} />;
}
