import type { ReactNode } from "react";
import { CodeBlock } from "@/app/_ui/copy";

/** Keeps something long from pushing the rest of the page away. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has the focus
      tabIndex={0}
      className="relative max-h-[26rem] overflow-auto rounded-lg border [&>figure]:border-0"
    >
      {children}
    </section>
  );
}

export function JsonBlock({ value, label }: { value: unknown; label: string }): ReactNode {
  return (
    <Scroller label={label}>
      <CodeBlock text={JSON.stringify(value, null, 2)} label={label} />
    </Scroller>
  );
}
