import { encode } from "next-auth/jwt";
import { sessionOf } from "@/lib/access/accounts";
import type { Caller } from "@/lib/access/caller";
import type { NewKey } from "@/lib/access/key-settings";
import { ORGANIZATION_HEADER } from "@/lib/api/named-organization";
import type { Services } from "@/lib/server/services";
import { Agent, type ToolAnswer } from "./agent";
import { RestClient } from "./rest-client";

/** Tests move the clock by months. */
const OUTLASTS_ANY_TEST_S = 10 * 365 * 86_400;

export function approvalPath({ error = "" }: ToolAnswer): string {
  const path = /^approval_required: .*(\/approvals\/\S+)/.exec(error)?.[1];
  if (!path) throw new Error(`The call was not held: ${error}`);
  return path;
}

/** A signed-in member, who makes REST requests as the console's pages do. */
export class Person extends RestClient {
  static async signIn(url: string, caller: Caller, services: Services): Promise<Person> {
    const { cookieName, secret } = services.sessions;
    const user = await services.database.user.findUniqueOrThrow({ where: { id: caller.userId } });
    const token = { admission: sessionOf(user) };
    const sealed = await encode({ token, secret, salt: cookieName, maxAge: OUTLASTS_ANY_TEST_S });
    return new Person(url, caller, `${cookieName}=${sealed}`, services);
  }

  private constructor(
    url: string,
    readonly caller: Caller,
    readonly cookie: string,
    private readonly services: Services,
  ) {
    super(url, {
      cookie,
      "sec-fetch-site": "same-origin",
      [ORGANIZATION_HEADER]: caller.organizationId,
    });
  }

  /** Decides the approval that a held call's answer links to. */
  decide(held: ToolAnswer, decision: "approve" | "deny", reason?: string) {
    return this.rest("POST", approvalPath(held), { decision, reason });
  }

  /** Makes a key of this person's own. */
  async createAgent(settings: Partial<NewKey> = {}): Promise<Agent> {
    const defaults: NewKey = { name: "Agent", scopes: ["mcp:invoke"], access: "full" };
    const { key, id } = await this.services.apiKeys.create(this.caller, {
      ...defaults,
      ...settings,
    });
    return new Agent(this.url, key, id);
  }
}
