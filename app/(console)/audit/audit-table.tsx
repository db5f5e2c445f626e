"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { CopyText } from "@/app/_ui/copy";
import { EmptyState } from "@/app/_ui/empty-state";
import { Link } from "@/app/_ui/link";
import { type Column, ListTable } from "@/app/_ui/list-table";
import { useList } from "@/app/_ui/rest";
import { Time } from "@/app/_ui/time";
import type { AuditEvent } from "@/lib/audit/audit-log";
import { AUDIT_SUBJECTS, type AuditSubject } from "@/lib/audit/subjects";

const FILTER_LABELS: Record<AuditSubject, string> = {
  credential: "Credentials",
  key: "Keys",
  app: "Apps",
  approval: "Approvals",
  toolset: "Toolsets",
  provider: "Imported providers",
  file: "Files",
  workflow: "Workflows",
  member: "Members",
  invitation: "Invitations",
  organization: "Organization",
};

const COLUMNS: Column<AuditEvent>[] = [
  {
    title: "Change",
    cell: ({ action, target, detail, actor }) => (
      <div className="wrap-anywhere">
        <p className="first-letter:uppercase">
          {action.replace(/[._]/g, " ")}: <span className="font-medium">{target.name}</span>
        </p>
        {detail && <p className="text-muted-foreground text-xs">{detail}</p>}
        <p className="text-muted-foreground text-xs lg:hidden">
          By <Actor {...actor} />
        </p>
      </div>
    ),
  },
  { title: "By", isMinor: true, cell: ({ actor }) => <Actor {...actor} /> },
  {
    title: "Subject ID",
    isMinor: true,
    cell: ({ target }) => (
      <CopyText
        text={target.id}
        label={`id of ${target.name}`}
        className="max-w-24 text-muted-foreground"
      />
    ),
  },
  { title: "When", cell: ({ time }) => <Time iso={time} /> },
];

export function AuditTable({ subject }: { subject?: AuditSubject }): ReactNode {
  const query = useList<AuditEvent>(`/audit-events${queryFor(subject)}`);
  const empty = (
    <EmptyState icon={ScrollText} title="No such changes yet">
      They appear here as they are made.{" "}
      <Link href="/audit" className="link">
        Show all changes
      </Link>
      .
    </EmptyState>
  );
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap gap-1">
        {[undefined, ...AUDIT_SUBJECTS].map((choice) => (
          <Link
            key={choice ?? "all"}
            href={`/audit${queryFor(choice)}`}
            aria-current={choice === subject || undefined}
            className="rounded-md px-2.5 py-1.5 font-medium text-muted-foreground text-xs hover:text-foreground aria-[current]:bg-accent aria-[current]:text-foreground"
          >
            {choice ? FILTER_LABELS[choice] : "All"}
          </Link>
        ))}
      </div>
      <ListTable query={query} columns={COLUMNS} empty={empty} />
    </div>
  );
}

function queryFor(subject?: AuditSubject): string {
  return subject ? `?subject=${subject}` : "";
}

function Actor({ kind, name }: AuditEvent["actor"]): ReactNode {
  return (
    <>
      {name} {kind !== "user" && <Badge>{kind === "key" ? "Key" : "App"}</Badge>}
    </>
  );
}
