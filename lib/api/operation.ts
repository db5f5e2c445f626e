import Type, { type Static, type TSchema, type TUnknown, type TUnsafe } from "typebox";
import type { ApiKeys } from "@/lib/access/api-keys";
import type { BudgetMeter } from "@/lib/access/budget/budget-meter";
import type { Budgets } from "@/lib/access/budget/budgets";
import type { Caller } from "@/lib/access/caller";
import type { Grants } from "@/lib/access/grants";
import type { Invitations } from "@/lib/access/invitations";
import type { Members } from "@/lib/access/members";
import type { OrganizationSettings } from "@/lib/access/organization-settings";
import type { Organizations } from "@/lib/access/organizations";
import type { Pauses } from "@/lib/access/pauses";
import type { Permission } from "@/lib/access/permissions";
import type { Policies } from "@/lib/access/policy/policies";
import type { AuditLog } from "@/lib/audit/audit-log";
import type { Announcements } from "@/lib/calls/approvals/announcements";
import type { Inbox } from "@/lib/calls/approvals/inbox";
import type { Pipeline } from "@/lib/calls/pipeline";
import type { Catalogs } from "@/lib/catalog/catalogs";
import type { Toolsets } from "@/lib/catalog/toolsets/toolsets";
import type { Credentials } from "@/lib/credentials/credentials";
import type { Connections } from "@/lib/credentials/oauth/connections";
import type { VendorApps } from "@/lib/credentials/oauth/vendor-apps";
import type { Overview } from "@/lib/executions/counters/overview";
import type { History } from "@/lib/executions/history";
import type { Files } from "@/lib/files/files";
import type { Descriptions } from "@/lib/imports/descriptions";
import type { Imports } from "@/lib/imports/imports";
import type { UpstreamServers } from "@/lib/imports/mcp/upstream-servers";
import type { Config } from "@/lib/infra/config";
import type { Listing } from "@/lib/infra/database/paging";
import { ID_PATTERN } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import { nullable } from "@/lib/infra/nullable";
import { identifier } from "@/lib/nodes/fields";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { OrganizationModel } from "@/lib/workflows/language/organization-model";
import type { RunStarter } from "@/lib/workflows/runs/run-starter";
import type { Runs } from "@/lib/workflows/runs/runs";
import type { Triggers } from "@/lib/workflows/triggers/triggers";
import type { Workflows } from "@/lib/workflows/workflows";

export interface OperationServices {
  invitations: Invitations;
  members: Members;
  organizations: Organizations;
  settings: OrganizationSettings;
  apiKeys: ApiKeys;
  audit: AuditLog;
  catalogs: Catalogs;
  config: Config;
  connections: Connections;
  credentials: Credentials;
  toolsets: Toolsets;
  upstreamServers: UpstreamServers;
  vendorApps: VendorApps;
  files: Files;
  grants: Grants;
  history: History;
  imports: Imports;
  descriptions: Descriptions;
  model: OrganizationModel;
  overview: Overview;
  inbox: Inbox;
  announcements: Announcements;
  pipeline: Pipeline;
  runs: Runs;
  runStarter: RunStarter;
  triggers: Triggers;
  workflows: Workflows;
  policies: Policies;
  budgets: Budgets;
  meter: BudgetMeter;
  pauses: Pauses;
}

interface OperationCall<Input> {
  caller: Caller;
  /** Set if the request came through a platform tool. */
  source?: string;
  /** For a long answer: the caller as they stand now. It rejects once their access has ended. */
  currentCaller(): Promise<Caller>;
  /** The body of a POST, a PUT or a PATCH, or else the query. */
  input: Input;
  /** What stood for `:id` or `:name` in the path. */
  id: string;
  signal: AbortSignal;
  /** The `Idempotency-Key` header, as it came. */
  idempotencyKey?: string;
  requestId?: string;
}

/** An answer that is a file, sent as it is made. */
export class Download {
  constructor(
    readonly filename: string,
    readonly contentType: string,
    readonly body: ReadableStream<Uint8Array>,
  ) {}
}

/** One thing that the REST API can do. The console does it through the same operation. */
export interface Operation<Input = JsonObject, Output = unknown> {
  /** Its name in the OpenAPI document, in camel case. */
  id: string;
  summary: string;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Under `/api/v1`. */
  path: string;
  /** The least that a caller needs. Rules about one row, such as whose it is, are the feature's. */
  permission: Permission;
  /** A higher permission that `run` asks of every caller itself, so as to record a refusal. */
  checksItself?: Permission;
  input: JsonSchema;
  /** Left out if the answer is 204, or a `Download`. */
  output?: JsonSchema;
  /** The media types of the `Download` that it answers with. */
  downloads?: string[];
  /** Answers 201. */
  creates?: true;
  /** Answers 202: the work goes on after the answer. */
  starts?: true;
  /** For a body that may be larger than others. It is read only once the caller is permitted. */
  maxBodyBytes?: number;
  /** It heeds the `Idempotency-Key` header. */
  runsOnce?: true;
  run(call: OperationCall<Input>, services: OperationServices): Promise<Output>;
}

export function defineOperation<Input extends TSchema, Output extends TSchema = TUnknown>(
  definition: Omit<Operation<Static<Input>, Static<Output>>, "input" | "output"> & {
    input: Input;
    output?: Output;
  },
): Operation {
  return definition as Operation;
}

/** The answer of a list. */
export function listOf<Item extends TSchema>(item: Item): TUnsafe<Listing<Static<Item>>> {
  return Type.Unsafe(Type.Object({ items: Type.Array(item), nextCursor: nullable(Type.String()) }));
}

export const noInput = Type.Object({});

export const pageInput = Type.Object({
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
  cursor: Type.Optional(
    identifier({
      title: "Cursor",
      description: "Pass the nextCursor of the page before.",
      pattern: `^${ID_PATTERN}$`,
    }),
  ),
});

export const namedPageInput = Type.Object({
  ...pageInput.properties,
  name: Type.Optional(
    Type.String({ description: "Lists only those whose name holds this, in any letter case." }),
  ),
});
