"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface Props {
  text: string;
  /** What is copied, as in "Copy reference". */
  label: string;
}

function CopyButton({ text, label }: Props): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  async function copy(): Promise<void> {
    // Browsers offer no clipboard to a page on plain HTTP, other than on localhost.
    if (!isSecureContext) return void prompt(`Copy the ${label}:`, text);
    await navigator.clipboard.writeText(text);
    setCopied(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setCopied(false), 1500);
  }

  return (
    <Button
      variant="ghost"
      size="icon"
      aria-label={`Copy ${label}`}
      title={`Copy ${label}`}
      onClick={copy}
    >
      {isCopied ? <Check className="text-success" /> : <Copy />}
      <span role="status" className="sr-only">
        {isCopied && "Copied"}
      </span>
    </Button>
  );
}

/** An id on one line. */
export function CopyText({ text, label, className }: Props & { className?: string }): ReactNode {
  return (
    <span className="relative flex min-w-0 items-center gap-1">
      <code className={cn("truncate text-xs", className)}>{text}</code>
      <CopyButton text={text} label={label} />
    </span>
  );
}

export function CodeBlock({ text, label }: Props): ReactNode {
  return (
    <figure aria-label={label} className="relative min-w-0 rounded-lg border bg-sidebar">
      <pre className="wrap-anywhere whitespace-pre-wrap p-3 pr-11 text-xs leading-5">{text}</pre>
      <div className="absolute top-2 right-2">
        <CopyButton text={text} label={label} />
      </div>
    </figure>
  );
}
