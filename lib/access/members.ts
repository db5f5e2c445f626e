import type { Database, Role } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { ID_PATTERN } from "@/lib/infra/ids";
import { type Caller, SCOPES } from "./caller";

const IS_ID = new RegExp(`^${ID_PATTERN}$`);

export interface Member {
  caller: Caller;
  organizationName: string;
}

/** Who belongs to which organization, and in what role. */
export class Members {
  constructor(private readonly database: Database) {}

  /** A signed-in person, in the given organization or else the one that they joined first. */
  async find(userId: string, organizationId?: string): Promise<Member | undefined> {
    if (organizationId !== undefined && !IS_ID.test(organizationId)) return undefined;
    return this.findMember({ userId, organizationId });
  }

  /** Whom the command line acts for: whoever can run it can read the database anyway. */
  async owner(organizationId: string): Promise<Caller> {
    const member = await this.findMember({ organizationId, role: "owner" });
    if (member) return member.caller;
    throw new PatchbayError("not_found", `There is no organization with the id ${organizationId}.`);
  }

  private async findMember(where: {
    userId?: string;
    organizationId?: string;
    role?: Role;
  }): Promise<Member | undefined> {
    const row = await this.database.membership.findFirst({
      where,
      orderBy: { createdAt: "asc" },
      include: { user: true, organization: true },
    });
    if (!row) return undefined;
    const { userId, organizationId, role } = row;
    return {
      organizationName: row.organization.name,
      caller: {
        kind: "user",
        id: userId,
        name: row.user.email,
        organizationId,
        userId,
        role,
        scopes: SCOPES,
        access: "full",
        providers: null,
      },
    };
  }
}
