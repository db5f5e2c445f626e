import type { Caller } from "@/lib/access/caller";
import { requirePermission } from "@/lib/access/permissions";
import type { Pipeline } from "@/lib/calls/pipeline";
import { chooseAccount } from "@/lib/calls/resolve";
import type { Credentials } from "@/lib/credentials/credentials";
import { referenceTo } from "@/lib/credentials/reference";
import type { Vault } from "@/lib/credentials/vault";
import type { Config } from "@/lib/infra/config";
import type { Database, TriggerRow } from "@/lib/infra/database/database";
import { type ErrorCode, invalidArguments, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import type { ToolNode } from "@/lib/nodes/provider";
import type { Kinds } from "./kinds";
import { openSettings } from "./settings";
import { hookUrl } from "./trigger-view";

const MENDED_BY_REGISTERING: ErrorCode[] = ["invalid_arguments", "credential_required"];

export interface Dependencies {
  config: Config;
  database: Database;
  credentials: Credentials;
  vault: Vault;
  pipeline: Pipeline;
  kinds: Kinds;
}

/** What a vendor is told of a trigger's URL, in tool calls like any other of the caller's. */
export class Registrations {
  constructor(private readonly deps: Dependencies) {}

  /** The reference of the account that a call with these `credentials` would use. */
  async choose(caller: Caller, row: TriggerRow, credentials: JsonObject = {}): Promise<string> {
    requirePermission(caller, "run tools");
    const named = Object.entries(credentials).map(([type, given]) => [type, String(given)]);
    const { provider } = this.toolsOf(row).add;
    const account = await chooseAccount(this.deps, caller, provider, Object.fromEntries(named));
    if (!account) throw new Error(`${provider.id} registers webhooks without a credential`);
    return referenceTo(account.id);
  }

  /** Takes the account's webhook over. An account that had the URL before loses it, if that works. */
  async register(caller: Caller, row: TriggerRow, registeredWith: string): Promise<void> {
    // First, since two credentials can be for one account.
    const isMoved = row.registeredWith !== null && row.registeredWith !== registeredWith;
    if (isMoved) await this.withdraw(caller, row);
    const failure = await this.add(caller, { ...row, registeredWith }, true);
    if (failure) {
      if (isMoved && row.enabled) await this.add(caller, row, false);
      throw failure;
    }
    await this.deps.database.trigger.updateMany({
      where: { id: row.id },
      data: { registeredWith },
    });
  }

  /** Rejects if the account has been given another webhook since. */
  async renew(caller: Caller, row: TriggerRow): Promise<void> {
    const failure = row.registeredWith && (await this.add(caller, row, false));
    if (!failure) return;
    const { code, message, retryAfterSeconds } = failure;
    const { name } = this.deps.kinds.get(row.kind);
    const advice = MENDED_BY_REGISTERING.includes(code) ? " Register the trigger again first." : "";
    const problem = `It stays off, since ${name} could not be given its URL. ${message}${advice}`;
    throw new PatchbayError(code, problem, retryAfterSeconds);
  }

  /** Answers with the failure, since a vendor must not keep a trigger on or in existence. */
  async withdraw(caller: Caller, row: TriggerRow): Promise<PatchbayError | undefined> {
    return row.registeredWith ? this.call(caller, row, this.toolsOf(row).remove) : undefined;
  }

  private add(
    caller: Caller,
    row: TriggerRow,
    replace: boolean,
  ): Promise<PatchbayError | undefined> {
    const { generatedSecret = "" } = this.deps.kinds.get(row.kind).webhook ?? {};
    const secretToken = openSettings(this.deps.vault, row)[generatedSecret];
    return this.call(caller, row, this.toolsOf(row).add, { secretToken, replace });
  }

  private async call(
    caller: Caller,
    { id, registeredWith }: TriggerRow,
    tool: ToolNode,
    input: JsonObject = {},
  ): Promise<PatchbayError | undefined> {
    const { config, pipeline } = this.deps;
    const source = caller.kind === "user" ? "console" : "rest";
    const credentials = { [`${tool.provider.credentials[0]?.id}`]: registeredWith };
    // It goes with a change to the trigger, so a caller who leaves does not cancel it.
    const outcome = await pipeline.call(
      { caller, source, tool, signal: new AbortController().signal },
      { ...input, url: hookUrl(config.url, id), credentials },
    );
    return "error" in outcome ? outcome.error : undefined;
  }

  private toolsOf({ kind }: TriggerRow): { add: ToolNode; remove: ToolNode } {
    const tools = this.deps.kinds.get(kind).webhook?.register;
    if (!tools) throw invalidArguments("This kind of trigger is not registered through Patchbay.");
    return tools;
  }
}
