import type { Caller } from "@/lib/access/caller";
import { mayRun } from "@/lib/access/tool-policy";
import { suitedTo } from "@/lib/credentials/credentials";
import { describeChoices, REFERENCE_PATTERN, referenceTo } from "@/lib/credentials/reference";
import type { Credential } from "@/lib/infra/database/database";
import { runsWithoutCredential } from "@/lib/nodes/credential-use";
import { type JsonSchema, publishInput } from "@/lib/nodes/json-schema";
import { credentialTypesOf, type Provider, type ToolNode } from "@/lib/nodes/provider";
import type { CallServices } from "./call";
import { credentialsArgument } from "./credentials-argument";
import { connectUrl, outsideChosenAccounts } from "./resolve";
import { resultSchema } from "./result-schema";

/** Every tool repeats them, so a list would grow as tools times accounts. */
const MAX_ACCOUNTS_LISTED = 25;

/** A node as one caller sees it: what to send, and what comes back. */
export interface ToolDescription {
  node: ToolNode;
  inputSchema: JsonSchema;
  outputSchema: JsonSchema;
}

type Sources = Pick<CallServices, "credentials" | "config">;

/** The `credentials` argument of a provider's tools, as one caller sees it. */
interface AccountChoice {
  field: JsonSchema;
  isRequired: boolean;
}

const publishedInputs = new WeakMap<ToolNode, JsonSchema>();

/** Those of the nodes that this caller may use. */
export async function describeTools(
  { credentials, config }: Sources,
  caller: Caller,
  nodes: ToolNode[],
): Promise<ToolDescription[]> {
  const usable = await credentials.usableBy(caller);
  const choices = new Map<Provider, AccountChoice>();

  function inputOf(node: ToolNode): JsonSchema {
    const input = publishedInputs.get(node) ?? publishInput(node.input);
    publishedInputs.set(node, input);
    if (credentialTypesOf(node).length === 0) return input;

    const { provider } = node;
    const choice = choices.get(provider) ?? accountChoice(provider, caller, usable, config.url);
    choices.set(provider, choice);
    return {
      ...input,
      properties: { ...input.properties, credentials: choice.field },
      ...(choice.isRequired && { required: [...(input.required ?? []), "credentials"] }),
    };
  }

  return nodes
    .filter((node) => mayRun(caller, node))
    .map((node) => ({ node, inputSchema: inputOf(node), outputSchema: resultSchema(node) }));
}

function accountChoice(
  provider: Provider,
  caller: Caller,
  usable: Credential[],
  publicUrl: string,
): AccountChoice {
  const accounts = suitedTo(provider, usable);
  const isRequired =
    accounts.length !== 1 && !runsWithoutCredential(provider.credentialUse, accounts.length);
  const types = provider.credentials.map(({ id }) => id);
  const field = credentialsArgument(provider, (type) => referenceSchema(type, accounts), {
    description: credentialAdvice(provider, caller, accounts, publicUrl),
    required: isRequired && types.length === 1 ? types : [],
  });
  return { field: publishInput(field), isRequired };
}

function credentialAdvice(
  provider: Provider,
  caller: Caller,
  accounts: Credential[],
  publicUrl: string,
): string {
  if (runsWithoutCredential(provider.credentialUse, accounts.length)) {
    return "Leave this out to send no credential.";
  }
  if (accounts.length === 0) {
    return (
      outsideChosenAccounts(caller, provider) ??
      `No account is connected. A person can add one at ${connectUrl(publicUrl, provider)}`
    );
  }
  return accounts.length === 1
    ? "Leave this out: the one connected account is used."
    : "Which account to use.";
}

function referenceSchema(type: string, accounts: Credential[]): JsonSchema {
  const ofType = accounts.filter((account) => account.type === type);
  if (ofType.length > MAX_ACCOUNTS_LISTED) {
    const description = `One of ${ofType.length} accounts. A call without one is told them all.`;
    return { type: "string", pattern: REFERENCE_PATTERN, description };
  }
  return {
    type: "string",
    pattern: REFERENCE_PATTERN,
    ...(ofType.length > 0 && { description: describeChoices(ofType) }),
    ...(ofType.length > 1 && { enum: ofType.map(({ id }) => referenceTo(id)) }),
  };
}
