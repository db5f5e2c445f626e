import type { Scope } from "@/lib/access/caller";
import type { AccessLevel } from "@/lib/infra/database/database";

export const ACCESS_LABELS: Record<AccessLevel, { label: string; hint: string }> = {
  read: { label: "Read", hint: "Only tools that change nothing." },
  ask: { label: "Ask", hint: "Reads and writes. Tools that delete or overwrite are refused." },
  full: { label: "Full", hint: "Every tool, destructive ones included." },
};

/** The scopes that open something today. */
export const SCOPE_HINTS: Partial<Record<Scope, string>> = {
  "mcp:invoke": "List and call tools.",
  "platform:read": "Read credential references and this key's own history.",
  admin: "Manage credentials, keys and members, and read all history.",
};
