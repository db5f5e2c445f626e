import type { ReactNode } from "react";

/** Where a person gets a credential's secret, with the addresses in it as links. */
export function SecretHelp({ text }: { text: string }): ReactNode {
  return (
    <div className="grid gap-1 rounded-lg border bg-sidebar p-4 lg:order-last">
      <h2 className="font-medium">Where to get it</h2>
      <p className="wrap-anywhere text-muted-foreground leading-6">
        {text.split(/(https:\/\/\S*[\w/])/).map((part) =>
          part.startsWith("https://") ? (
            <a key={part} href={part} target="_blank" rel="noreferrer" className="link">
              {part.replace("https://", "")}
            </a>
          ) : (
            part
          ),
        )}
      </p>
    </div>
  );
}
