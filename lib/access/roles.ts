import type { Role } from "@/lib/infra/database/database";
import type { Caller } from "./caller";
import { can, type Permission, ROLES } from "./permissions";

/** What it takes to give this role, or to change or remove someone who has it. */
export function permissionOver(role: Role): Permission {
  return role === "owner" ? "manage owners" : "manage members";
}

export function rolesManagedBy(caller: Caller): Role[] {
  return ROLES.filter((role) => can(caller, permissionOver(role)));
}
