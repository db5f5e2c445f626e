import Type, { type Static } from "typebox";
import type { Caller } from "@/lib/access/caller";
import type { FileRow } from "@/lib/infra/database/database";
import { timeOfId } from "@/lib/infra/ids";
import { storedFile } from "@/lib/nodes/files";
import type { Files } from "./files";
import { mayDelete } from "./visibility";

export const fileSchema = Type.Object({
  id: Type.String(),
  ...storedFile.properties,
  createdAt: Type.String({ format: "date-time" }),
  madeBy: Type.Object({ kind: Type.String(), id: Type.String(), name: Type.String() }),
  isPrivate: Type.Boolean({ description: "It was made with a private credential." }),
  mayDelete: Type.Boolean(),
});

export type FileView = Static<typeof fileSchema>;

export const usageSchema = Type.Object({
  bytes: Type.Integer({ description: "Of all the organization's files, listed or not." }),
  quotaBytes: Type.Integer(),
  maxFileBytes: Type.Integer(),
});

export type UsageView = Static<typeof usageSchema>;

export function viewFile(files: Files, caller: Caller, row: FileRow): FileView {
  return {
    id: row.id,
    ...files.describe(row, caller),
    createdAt: timeOfId(row.id).toISOString(),
    madeBy: { kind: row.callerKind, id: row.callerId, name: row.callerName },
    isPrivate: row.privateToId !== null,
    mayDelete: mayDelete(caller, row),
  };
}
