import type { ReactNode } from "react";
import { IfPermitted } from "./caller";
import { ClientSnippets } from "./client-snippets";
import { CodeBlock } from "./copy";
import { Section } from "./headings";
import { Link } from "./link";
import { KEY_PLACEHOLDER, keySnippets, type Server, signInSnippets } from "./snippets";

interface Props {
  server: Server;
  mayConnect: boolean;
  /** What a key needs for this server. */
  keyAdvice?: string;
}

/** A server's URL, and how each client is told about it. */
export function ConnectClient({ server, mayConnect, keyAdvice }: Props): ReactNode {
  return (
    <>
      <Section title="MCP URL">
        <CodeBlock text={server.url} label="MCP URL" />
      </Section>
      <Section title="Connect a client">
        <ClientSnippets snippets={signInSnippets(server)} />
        <p className="text-muted-foreground">
          {mayConnect
            ? "The client opens Patchbay in your browser, where you choose what it may do. It needs no key."
            : "Viewers cannot connect a client or create a key. Ask an admin for the editor role."}
        </p>
        <details>
          <summary className="w-fit cursor-pointer font-medium">Use an API key instead</summary>
          <div className="mt-2 grid grid-cols-1 gap-2.5">
            <ClientSnippets snippets={keySnippets(server, KEY_PLACEHOLDER)} />
            <IfPermitted to="manage their own keys">
              <p className="text-muted-foreground">
                <Link href="/keys?new" className="link">
                  Create a key
                </Link>{" "}
                to get these with the key filled in. {keyAdvice}
              </p>
            </IfPermitted>
          </div>
        </details>
      </Section>
    </>
  );
}
