import type { Role } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import type { Caller, Scope } from "./caller";

const ROLES: Role[] = ["viewer", "editor", "admin", "owner"];

/** The lowest role that has each permission, and the scopes of which a key needs one. */
const PERMISSIONS = {
  "run tools": { role: "editor", scopes: ["mcp:invoke"] },
  "see credentials": { role: "editor", scopes: ["platform:read", "platform:write", "admin"] },
  "see history": { role: "editor", scopes: ["platform:read", "platform:write", "admin"] },
  "see everyone's history": { role: "admin", scopes: ["admin"] },
  "manage credentials": { role: "admin", scopes: ["admin"] },
  "manage keys": { role: "admin", scopes: ["admin"] },
} satisfies Record<string, { role: Role; scopes: Scope[] }>;

export type Permission = keyof typeof PERMISSIONS;

export function can(caller: Caller, permission: Permission): boolean {
  return whyNot(caller, permission) === undefined;
}

export function requirePermission(caller: Caller, permission: Permission): void {
  const reason = whyNot(caller, permission);
  if (reason) throw new PatchbayError("forbidden", `To ${permission}, ${reason}.`);
}

function whyNot(caller: Caller, permission: Permission): string | undefined {
  const { role, scopes } = PERMISSIONS[permission];
  if (ROLES.indexOf(caller.role) < ROLES.indexOf(role)) {
    return `a person needs the ${role} role or a higher one`;
  }
  if (!scopes.some((scope) => caller.scopes.includes(scope))) {
    return `a key needs the ${scopes[0]} scope`;
  }
  return undefined;
}
