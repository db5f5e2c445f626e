import { isJsonObject } from "@/lib/infra/json";

/** What history holds in place of arguments or output that were too large. */
export interface CutPayload {
  truncated: true;
  bytes: number;
  preview: string;
}

export function isCut(payload: unknown): payload is CutPayload {
  return (
    isJsonObject(payload) &&
    payload.truncated === true &&
    typeof payload.bytes === "number" &&
    typeof payload.preview === "string"
  );
}
