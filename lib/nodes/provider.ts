import Type, { type Static, type TObject, type TSchema } from "typebox";
import type { JsonObject } from "@/lib/infra/json";
import type { CallContext } from "./call-context";
import type { CredentialType } from "./credential-type";
import type { JsonSchema } from "./json-schema";
import type { Page } from "./paging";

/** Each hint is true, false or unset. Unset means unknown, and stays absent in MCP. */
export interface Hints {
  readOnly?: boolean;
  destructive?: boolean;
  idempotent?: boolean;
  openWorld?: boolean;
}

export interface Provider {
  id: string;
  name: string;
  description: string;
  /** The types that its nodes accept. A call uses one credential, of any of them. */
  credentials: CredentialType[];
  /** Its nodes also run without a credential, and use one only when the caller names it. */
  credentialOptional?: boolean;
  /** Keys below `full` access get this provider only when it is chosen by name. */
  optIn?: boolean;
  /** A read-only node that no server lists. It says whom a credential signs in as. */
  credentialTest?: ToolNode;
}

/** A node with its types erased, as the catalogue and the pipeline see it. */
export interface ToolNode {
  /** `<provider>_<action>`: the tool's name. */
  name: string;
  provider: Provider;
  title: string;
  description: string;
  hints: Hints;
  input: JsonSchema;
  /** The schema of one item. */
  output: JsonSchema;
  /** Takes input that has been validated against `input`. */
  run(input: JsonObject, context: CallContext): Promise<unknown>;
}

type Items<Item> = Item | Item[] | Page<Item>;

interface NodeDefinition<Api, Input extends TObject, Output extends TSchema> {
  id: string;
  /** A form's heading. */
  title: string;
  /** What a model reads to choose the tool. */
  description: string;
  hints: Hints & ({ readOnly: true } | { readOnly: false; destructive: boolean });
  input: Input;
  output: Output;
  run(call: { input: Static<Input>; api: Api }): Promise<Items<Static<Output>>>;
}

interface ProviderDefinition<Api> extends Omit<Provider, "credentialTest"> {
  /** Makes the `api` that this provider's nodes receive, for one call. */
  connect(context: CallContext): Api;
  /** A cheap call that proves a credential works. Answers with the account's name. */
  test?(api: Api): Promise<string>;
}

export interface NodeFactory<Api> {
  node<Input extends TObject, Output extends TSchema>(
    definition: NodeDefinition<Api, Input, Output>,
  ): ToolNode;
}

export function defineProvider<Api>(definition: ProviderDefinition<Api>): NodeFactory<Api> {
  const { connect, test, ...metadata } = definition;
  const provider: Provider = metadata;

  const factory: NodeFactory<Api> = {
    node: ({ id, input, output, run, ...labels }) => ({
      ...labels,
      name: `${provider.id}_${id}`,
      provider,
      input: input as JsonSchema,
      output: output as JsonSchema,
      run: (values, context) =>
        run({ input: values as Static<typeof input>, api: connect(context) }),
    }),
  };

  if (test) {
    provider.credentialTest = factory.node({
      id: "test_credential",
      title: "Test credential",
      description: `Check that a ${provider.name} credential works.`,
      hints: { readOnly: true },
      input: Type.Object({}),
      output: Type.Object({ account: Type.String() }),
      run: async ({ api }) => ({ account: await test(api) }),
    });
  }
  return factory;
}

/** A tool that does not say that it is harmless counts as destructive. */
export function isDestructive({ hints }: ToolNode): boolean {
  return hints.readOnly !== true && hints.destructive !== false;
}
