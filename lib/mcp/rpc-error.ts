import { jsonReply, type Reply } from "@/lib/infra/inbound/exchange";

/** Refuses a whole HTTP request, so the error belongs to no message's id. */
export function rpcError(
  status: number,
  code: number,
  message: string,
  headers?: Reply["headers"],
): Reply {
  return jsonReply(status, { jsonrpc: "2.0", id: null, error: { code, message } }, headers);
}
