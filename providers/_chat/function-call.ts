import { type FunctionReply, isJsonObject, tryParseJson } from "@/lib/nodes";
import type { ChatResult } from "./result";

const CUT_OFF = "The reply was cut off at a token limit. Ask for less text.";
const NO_CALL = "It answered without calling the function. Choose a model that can call tools.";
const MALFORMED = "Its arguments are not a JSON object.";

/** `given` is the call's arguments, parsed or as text. Only a reply that is whole counts. */
export function readFunctionCall(result: ChatResult, given: unknown): FunctionReply {
  const { finishReason, warning, model, inputTokens, outputTokens } = result;
  const usage = { model, inputTokens, outputTokens };
  if (finishReason === "cut_off") return { failure: CUT_OFF, ...usage };
  if (finishReason !== "complete") return { failure: warning, ...usage };
  if (given === undefined) return { failure: NO_CALL, ...usage };

  const parsed = typeof given === "string" ? tryParseJson(given) : given;
  return isJsonObject(parsed) ? { arguments: parsed, ...usage } : { failure: MALFORMED, ...usage };
}
