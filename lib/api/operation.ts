import Type, { type Static, type TObject } from "typebox";
import type { ApiKeys } from "@/lib/access/api-keys";
import type { Caller } from "@/lib/access/caller";
import type { Permission } from "@/lib/access/permissions";
import type { Pipeline } from "@/lib/calls/pipeline";
import type { Catalog } from "@/lib/catalog/catalog";
import type { Credentials } from "@/lib/credentials/credentials";
import type { History } from "@/lib/executions/history";
import { ID_PATTERN } from "@/lib/infra/ids";
import type { JsonObject } from "@/lib/infra/json";
import { identifier } from "@/lib/nodes/fields";
import type { JsonSchema } from "@/lib/nodes/json-schema";

export interface OperationServices {
  apiKeys: ApiKeys;
  catalog: Catalog;
  credentials: Credentials;
  history: History;
  pipeline: Pipeline;
}

interface OperationCall<Input> {
  caller: Caller;
  /** The body of a POST, or else the query. */
  input: Input;
  /** What stood for `:id` in the path. */
  id: string;
  signal: AbortSignal;
}

/** One thing that the REST API can do. The console does it through the same operation. */
export interface Operation<Input = JsonObject> {
  method: "GET" | "POST" | "DELETE";
  /** Under `/api/v1`. */
  path: string;
  permission: Permission;
  input: JsonSchema;
  /** 200 unless given. */
  status?: 201 | 204;
  run(call: OperationCall<Input>, services: OperationServices): Promise<unknown>;
}

export function defineOperation<Input extends TObject>(
  definition: Omit<Operation<Static<Input>>, "input"> & { input: Input },
): Operation {
  return definition as Operation;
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
