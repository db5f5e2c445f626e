import Type, { type Static } from "typebox";
import type { AuditLog } from "@/lib/audit/audit-log";
import { type Database, isUniqueViolation } from "@/lib/infra/database/database";
import { isSameSecret } from "@/lib/infra/digest";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import { nullable } from "@/lib/infra/nullable";
import { choice, displayName, identifier } from "@/lib/nodes/fields";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { normalizeEmail } from "./accounts";
import { ACCESS_LEVELS, CALLER_KINDS, type Caller, personAsCaller, SCOPES } from "./caller";
import { notAMember, type Transaction } from "./organization-lock";
import { hashPassword } from "./passwords";
import { ROLES } from "./permissions";

/** Without spaces, invisible characters, or the marks of a list or a "Name <address>" form. */
const ADDRESS_PART = "[^\\s@<>,;\\u0000-\\u001f\\u007f-\\u009f\\u200b-\\u200f]+";

export const emailField = identifier({
  title: "Email",
  description: "Give one email address, such as you@example.com.",
  pattern: `^${ADDRESS_PART}@${ADDRESS_PART}$`,
  maxLength: 254,
});

export const newOrganizationSchema = Type.Object({
  name: displayName({ title: "Organization" }),
  email: emailField,
  /** Needed only if the owner has no account yet. */
  password: Type.Optional(Type.String({ title: "Password" })),
});

export type NewOrganization = Static<typeof newOrganizationSchema>;

const named = { id: Type.String(), name: Type.String() };

export const standingSchema = Type.Object({
  caller: Type.Object({
    kind: choice(CALLER_KINDS),
    ...named,
    scopes: Type.Array(choice(SCOPES)),
    access: choice(ACCESS_LEVELS),
    providers: nullable(Type.Array(Type.String())),
  }),
  role: choice(ROLES, { description: "For a key, the role of the person who made it." }),
  organization: Type.Object(named),
  organizations: Type.Array(Type.Object({ ...named, role: choice(ROLES) }), {
    description: "All of a person's organizations. For a key, only its own.",
  }),
});

export type Standing = Static<typeof standingSchema>;

const INSTALLATION = { id: 1 };

export class Organizations {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly setupKey: Buffer,
  ) {}

  /** Answers with the new organization's id. */
  create(input: NewOrganization): Promise<string> {
    return this.found(input, { mustBeFirst: false });
  }

  /** For a signed-in person, who becomes its owner. Answers with its id. */
  createAnother({ userId, name: email }: Caller, name: string): Promise<string> {
    return this.database.$transaction((transaction) =>
      this.insert(transaction, name, { userId, email }),
    );
  }

  /** The token of the setup link. There is one only until the first person has an account. */
  async setupToken(): Promise<string | undefined> {
    const isSetUp = await this.database.installation.findUnique({ where: INSTALLATION });
    return isSetUp ? undefined : this.setupKey.toString("base64url");
  }

  async acceptsSetupToken(token: string): Promise<boolean> {
    const expected = await this.setupToken();
    return expected !== undefined && isSameSecret(token.trim(), expected);
  }

  async setUp(token: string, form: unknown): Promise<void> {
    const refusal = new PatchbayError("forbidden", "This setup link is wrong or has been used.");
    if (!(await this.acceptsSetupToken(token))) throw refusal;
    try {
      await this.found(parseArguments(newOrganizationSchema, form), { mustBeFirst: true });
    } catch (error) {
      throw isUniqueViolation(error) ? refusal : error;
    }
  }

  /** A key learns nothing of its maker's other organizations. */
  async standingOf(caller: Caller): Promise<Standing> {
    const { kind, id, name, userId, organizationId, role, access } = caller;
    const rows = await this.database.membership.findMany({
      where: kind === "user" ? { userId } : { userId, organizationId },
      orderBy: { createdAt: "asc" },
      include: { organization: { select: { id: true, name: true } } },
    });
    const current = rows.find((row) => row.organizationId === organizationId);
    if (!current) throw notAMember();
    const providers = caller.providers && [...caller.providers];
    return {
      caller: { kind, id, name, scopes: [...caller.scopes], access, providers },
      role,
      organization: current.organization,
      organizations: rows.map((row) => ({ ...row.organization, role: row.role })),
    };
  }

  private async found(input: NewOrganization, options: { mustBeFirst: boolean }): Promise<string> {
    const email = normalizeEmail(input.email);
    const existing = await this.database.user.findUnique({ where: { email } });
    if (existing && !existing.emailVerified) {
      throw new PatchbayError(
        "forbidden",
        `The account ${email} was made with an invitation link, which its inviter also had. ` +
          "Vouch for it with `patchbay user reset-password` first, or invite them as an owner.",
      );
    }
    const passwordHash = existing ? undefined : await hashPassword(input.password ?? "");

    return this.database.$transaction(async (transaction) => {
      const { installation, user } = transaction;
      await (options.mustBeFirst
        ? installation.create({ data: INSTALLATION })
        : installation.upsert({ where: INSTALLATION, create: INSTALLATION, update: INSTALLATION }));
      const owner =
        existing ??
        (await user.create({ data: { id: newId(), email, emailVerified: true, passwordHash } }));
      return this.insert(transaction, input.name, { userId: owner.id, email });
    });
  }

  private async insert(
    transaction: Transaction,
    name: string,
    owner: { userId: string; email: string },
  ): Promise<string> {
    const id = newId();
    const role = "owner";
    await transaction.organization.create({
      data: { id, name, memberships: { create: { role, userId: owner.userId } } },
    });
    await this.audit.record(transaction, personAsCaller({ ...owner, organizationId: id, role }), {
      action: "organization.created",
      target: { id, name },
    });
    return id;
  }
}
