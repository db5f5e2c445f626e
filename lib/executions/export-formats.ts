import { BYTE_ORDER_MARK, csvLine } from "./csv";
import type { ExecutionView } from "./execution-view";

export interface ExportFormat {
  mediaType: string;
  header: string;
  line(call: ExecutionView): string;
}

const CSV_COLUMNS: Record<string, (call: ExecutionView) => string | null | undefined> = {
  id: (call) => call.id,
  startedAt: (call) => call.startedAt,
  tool: (call) => call.tool,
  status: (call) => call.status,
  durationMs: (call) => String(call.durationMs),
  source: (call) => call.source,
  callerKind: (call) => call.caller.kind,
  callerId: (call) => call.caller.id,
  callerName: (call) => call.caller.name,
  credentialType: (call) => Object.keys(call.credentials)[0],
  credential: (call) => Object.values(call.credentials)[0],
  errorCode: (call) => call.error?.code,
  errorMessage: (call) => call.error?.message,
  withheld: (call) => call.withheld,
  arguments: (call) => jsonCell(call.arguments),
  output: (call) => jsonCell(call.output),
};

function jsonCell(value: unknown): string {
  return value == null ? "" : JSON.stringify(value);
}

/** By file extension. */
export const EXPORT_FORMATS = {
  csv: {
    mediaType: "text/csv",
    header: BYTE_ORDER_MARK + csvLine(Object.keys(CSV_COLUMNS)),
    line: (call) => csvLine(Object.values(CSV_COLUMNS).map((cell) => cell(call) ?? "")),
  },
  jsonl: {
    mediaType: "application/jsonl",
    header: "",
    line: (call) => `${JSON.stringify(call)}\n`,
  },
} satisfies Record<string, ExportFormat>;
