import type { Caller } from "@/lib/access/caller";
import type { NewKey } from "@/lib/access/key-settings";
import { ORGANIZATION_HEADER } from "@/lib/api/named-organization";
import type { Services } from "@/lib/server/services";
import { Agent } from "./agent";
import { RestClient } from "./rest-client";

/** A signed-in member, who makes REST requests as the console's pages do. */
export class Person extends RestClient {
  constructor(
    url: string,
    readonly caller: Caller,
    private readonly services: Services,
  ) {
    super(url, {
      cookie: caller.userId,
      "sec-fetch-site": "same-origin",
      [ORGANIZATION_HEADER]: caller.organizationId,
    });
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
