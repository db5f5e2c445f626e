import type { ReactNode } from "react";
import { Badge, type Tone } from "@/app/_ui/badge";
import type { CredentialStatus } from "@/lib/credentials/summary";

export const STATUS_LABELS: Record<CredentialStatus, { label: string; tone: Tone }> = {
  working: { label: "Working", tone: "success" },
  failing: { label: "Failing", tone: "danger" },
  untested: { label: "Untested", tone: "neutral" },
};

export function CredentialStatusBadge({ status }: { status: CredentialStatus }): ReactNode {
  const { label, tone } = STATUS_LABELS[status];
  return <Badge tone={tone}>{label}</Badge>;
}
