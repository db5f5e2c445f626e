import { type ReactNode, useEffect, useRef } from "react";
import { Alert } from "@/app/_ui/alert";
import { Button } from "@/app/_ui/button";
import { countOf } from "@/app/_ui/count-of";
import { ResultFiles } from "@/app/_ui/files/result-files";
import { Section } from "@/app/_ui/headings";
import { Link } from "@/app/_ui/link";
import { Notice } from "@/app/_ui/notice";
import { Tabs } from "@/app/_ui/tabs";
import { Placeholder } from "@/app/_ui/waiting";
import type { JsonObject } from "@/lib/infra/json";
import { ResultTable } from "./result-table";
import { JsonBlock } from "./scroller";
import { type Run, useJob } from "./use-job";

export function RunResult({ run }: { run: Run }): ReactNode {
  const { data, error, isPending } = useJob(run);
  const result = data?.job ? undefined : data;
  const job = run.data?.job as string | undefined;
  // With the arguments of the page that is shown, whatever the form holds by now.
  const showNextPage = (): void =>
    run.mutate({ ...(run.variables as JsonObject), cursor: result?.nextCursor });

  // On a phone, and beside a long form, the result is out of sight of the Run button.
  const status = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (run.isPending) status.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [run.isPending]);

  return (
    <Section title="Result">
      {run.isIdle && (
        <p className="rounded-lg border border-dashed px-6 py-10 text-center text-muted-foreground">
          Run the tool to see what it returns. The call is real, and goes into history.
        </p>
      )}
      {job && !result && (
        <Notice>
          {error ? "This ran as a long job." : "This is a long job, and it goes on if you leave."}{" "}
          <Link href={`/history/${job.slice(job.indexOf(":") + 1)}`} className="link">
            Follow it in history
          </Link>
          .
        </Notice>
      )}
      {isPending && <Placeholder />}
      <Alert>{error?.message}</Alert>
      <Notice>{result?.notice}</Notice>
      <ResultFiles result={result} />
      {result && (
        <Tabs
          label="Result as"
          tabs={[
            { title: "Table", content: <ResultTable items={result.items as JsonObject[]} /> },
            { title: "JSON", content: <JsonBlock value={result} label="result" /> },
          ]}
        />
      )}
      <div ref={status} className="flex items-center justify-between gap-3">
        <p role="status" className="text-muted-foreground text-xs">
          {result && `Succeeded with ${countOf(result.items.length, "item")}.`}
        </p>
        {result?.nextCursor && (
          <Button variant="outline" size="small" onClick={showNextPage}>
            Next page
          </Button>
        )}
      </div>
    </Section>
  );
}
