import { timingSafeEqual } from "node:crypto";
import Type, { type Static } from "typebox";
import { type Database, isUniqueViolation } from "@/lib/infra/database/database";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import { displayName, identifier } from "@/lib/nodes/fields";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { normalizeEmail } from "./accounts";
import { hashPassword } from "./passwords";

export const newOrganizationSchema = Type.Object({
  name: displayName({ title: "Organization" }),
  email: identifier({
    title: "Email",
    description: "Give an email address, such as you@example.com.",
    pattern: "^[^\\s@]+@[^\\s@]+$",
    maxLength: 254,
  }),
  /** Needed only if the owner has no account yet. */
  password: Type.Optional(Type.String({ title: "Password" })),
});

export type NewOrganization = Static<typeof newOrganizationSchema>;

const INSTALLATION = { id: 1 };

export class Organizations {
  constructor(
    private readonly database: Database,
    private readonly setupKey: Buffer,
  ) {}

  /** Answers with the new organization's id. */
  create(input: NewOrganization): Promise<string> {
    return this.found(input, { mustBeFirst: false });
  }

  /** The token of the setup link. There is one only until the first person has an account. */
  async setupToken(): Promise<string | undefined> {
    const isSetUp = await this.database.installation.findUnique({ where: INSTALLATION });
    return isSetUp ? undefined : this.setupKey.toString("base64url");
  }

  async acceptsSetupToken(token: string): Promise<boolean> {
    const expected = Buffer.from((await this.setupToken()) ?? "");
    const given = Buffer.from(token.trim());
    return given.length > 0 && given.length === expected.length && timingSafeEqual(given, expected);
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

  private async found(input: NewOrganization, options: { mustBeFirst: boolean }): Promise<string> {
    const { user, installation, organization } = this.database;
    const email = normalizeEmail(input.email);
    const existing = await user.findUnique({ where: { email } });
    const owner = existing
      ? { connect: { id: existing.id } }
      : {
          create: {
            id: newId(),
            email,
            emailVerified: true,
            passwordHash: await hashPassword(input.password ?? ""),
          },
        };

    const id = newId();
    await this.database.$transaction([
      options.mustBeFirst
        ? installation.create({ data: INSTALLATION })
        : installation.upsert({ where: INSTALLATION, create: INSTALLATION, update: INSTALLATION }),
      organization.create({
        data: { id, name: input.name, memberships: { create: { role: "owner", user: owner } } },
      }),
    ]);
    return id;
  }
}
