import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { parseFileReference } from "@/lib/files/reference";
import type { Environment } from "@/lib/infra/config";
import type { Agent } from "./agent";
import { recordExchange } from "./contracts/recording";
import { type FakeVendor, startFakeVendor } from "./fake-vendor";
import { startPatchbay, type Team, type TestPatchbay } from "./patchbay";

interface Options {
  /** Every origin that the provider addresses. One fake vendor stands in for them all. */
  origins?: string[];
  /** The fields of the team's one credential. A function gets the fake, for a base URL. */
  credential?: Record<string, unknown> | ((vendor: FakeVendor) => Record<string, unknown>);
  /** By default the provider's first. */
  credentialType?: string;
  env?: Environment;
}

export interface TestProvider {
  /** Calls a tool by its full name, over MCP, with an admin key. */
  call: Agent["call"];
  /** Runs the credential's test call. Answers with `{ account }`, or with the problem. */
  testCredential(): Promise<Record<string, unknown>>;
  /** Stores a file as the team's owner. Answers with its reference. */
  addFile(name: string, content: string | Buffer, mediaType?: string): Promise<string>;
  /** The bytes behind a reference. */
  readFile(reference: unknown): Promise<Buffer>;
  vendor: FakeVendor;
  patchbay: TestPatchbay;
  team: Team;
}

/** Starts what a provider's tests need: Patchbay, a fake vendor, a team and its credential. */
export async function startProvider(id: string, options: Options = {}): Promise<TestProvider> {
  const { origins, credential } = options;
  const env = { PATCHBAY_CALLS_PER_MINUTE: "100000", ...options.env };
  const vendor = await startFakeVendor(undefined, {
    origins,
    onExchange: (request, reply) => recordExchange(providerOf, request, reply),
  });
  const patchbay = await startPatchbay({ upstreams: vendor.upstreams, env });
  const { catalog } = patchbay.services;
  const providerOf = (tool = ""): string => catalog.node(tool)?.provider.id ?? id;
  const provider = catalog.provider(id);
  if (!provider) throw new Error(`providers/index.ts lists no provider "${id}".`);

  const team = await patchbay.createTeam();
  const type = options.credentialType ?? provider.credentials[0]?.id ?? "";
  const fields = typeof credential === "function" ? credential(vendor) : credential;
  const stored = fields && (await team.admin.addCredential(type, fields));
  const { files } = patchbay.services;

  // A table of errors repeats one failing call, for which the breaker would stop a single key.
  // So a test in which a call fails is the last to use its key.
  let key: { agent: Promise<Agent>; failedIn?: string } | undefined;
  const call: Agent["call"] = async (name, args, given) => {
    const test = expect.getState().currentTestName ?? "";
    if (!key || (key.failedIn ?? test) !== test) {
      key = { agent: team.createAgent({ scopes: ["mcp:invoke", "admin"] }) };
    }
    const answer = await (await key.agent).call(name, args, { server: providerOf(name), ...given });
    if (answer.error) key.failedIn = test;
    return answer;
  };

  return {
    call,
    testCredential: async () =>
      (await team.admin.rest("POST", `/credentials/${stored?.id}/test`)).body,
    async addFile(name, content, mediaType) {
      return files.describe(
        await files.save(team.owner, { name, content, mediaType }),
        team.owner.caller,
      ).file;
    },
    async readFile(reference) {
      return buffer(files.read(await files.findLinked(parseFileReference(`${reference}`) ?? "")));
    },
    vendor,
    patchbay,
    team,
  };
}
