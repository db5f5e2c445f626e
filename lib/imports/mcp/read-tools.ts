import { nameActions } from "@/lib/imports/action-names";
import type { ImportedTool, Reading, SkippedTool } from "@/lib/imports/definition";
import { matchFormers } from "@/lib/imports/match";
import { titleOf } from "@/lib/imports/schema/names";
import { toPortable } from "@/lib/imports/schema/portable";
import type { Shape } from "@/lib/imports/schema/shape";
import { describeError, invalidArguments, PatchbayError } from "@/lib/infra/errors";
import { mapInTurns } from "@/lib/infra/in-turns";
import { isJsonObject, type JsonObject, mapStrings, parseJson } from "@/lib/infra/json";
import { describeSize, MIB } from "@/lib/infra/sizes";
import type { CallContext } from "@/lib/nodes/call-context";
import type { JsonSchema } from "@/lib/nodes/json-schema";
import type { Hints } from "@/lib/nodes/provider";
import type { Session } from "./session";

const LIMITS = { pages: 100, tools: 2000, bytes: 16 * MIB };
const MAX_DESCRIPTION_LENGTH = 4000;
const MAX_TITLE_LENGTH = 100;
const TOOL_NAME = /^[^\p{C}]{1,128}$/u;
/** A model would read these, and the admin who reviews the text would not see them. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
const HINTS = ["readOnly", "destructive", "idempotent", "openWorld"] as const;

export interface Binding {
  shape: Shape;
  /** The server's own schema, kept only if it asks for arguments to be repeated in headers. */
  mirrored?: JsonObject;
}

/** Every page of the server's list, scrubbed and otherwise as it came. */
export async function listTools(context: CallContext, session: Session): Promise<JsonObject[]> {
  const pages: JsonObject[][] = [];
  let [bytes, count] = [0, 0];
  let cursor: string | undefined;
  do {
    const { tools, nextCursor } = await session.listTools(context, cursor);
    if (!Array.isArray(tools)) {
      throw new PatchbayError(
        "upstream_error",
        `${context.vendor} answered with no list of tools.`,
      );
    }
    const text = JSON.stringify(tools);
    bytes += text.length;
    count += tools.length;
    cursor = (typeof nextCursor === "string" && nextCursor) || undefined;
    if (count > LIMITS.tools || bytes > LIMITS.bytes || pages.length === LIMITS.pages) {
      throw new PatchbayError(
        "too_large",
        `${context.vendor} lists more than Patchbay reads: ${LIMITS.tools} tools, ` +
          `${LIMITS.pages} pages or ${describeSize(LIMITS.bytes)}.`,
      );
    }
    const scrubbed = mapStrings(parseJson(text, "The list of tools"), context.scrub) as unknown[];
    pages.push(scrubbed.filter(isJsonObject));
  } while (cursor);
  return pages.flat();
}

/** A tool that cannot be used is named with its reason, and costs none of the others. */
export async function readTools(
  providerId: string,
  listed: JsonObject[],
  pinned: ImportedTool[],
): Promise<Pick<Reading<Binding>, "tools" | "skipped">> {
  const byName = new Map<string, JsonObject>();
  const skipped: SkippedTool[] = [];
  for (const tool of listed) {
    const { name } = tool;
    if (typeof name !== "string" || !TOOL_NAME.test(name)) {
      const key = visible(JSON.stringify(name ?? null), 128);
      skipped.push({ key, reason: "Its name must be 1 to 128 visible characters." });
    } else if (byName.has(name)) {
      skipped.push({ key: name, reason: "The server lists it twice. The first one counts." });
    } else byName.set(name, tool);
  }

  const names = [...byName.keys()].map((name) => ({ key: name, name }));
  const actions = nameActions(providerId, names);
  const named = Array.from(actions, ([key, action]) => ({ key, action }));
  const formers = matchFormers(pinned as ImportedTool<Binding>[], named);
  // Sorted, since a server that lists in another order has changed nothing.
  const sorted = [...byName].sort(([one], [other]) => (one < other ? -1 : 1));
  const tools = await mapInTurns(sorted, ([key, tool]) => {
    try {
      const former = formers.get(key)?.binding.shape;
      return [{ key, action: actions.get(key) as string, ...readTool(key, tool, former) }];
    } catch (error) {
      if (!(error instanceof PatchbayError)) throw error;
      skipped.push({ key, reason: describeError(error) });
      return [];
    }
  });
  return { tools: tools.flat(), skipped };
}

function readTool(
  name: string,
  tool: JsonObject,
  former?: Shape,
): Omit<ImportedTool<Binding>, "key" | "action"> {
  const { inputSchema, execution } = tool;
  if (!isJsonObject(inputSchema)) throw invalidArguments("It has no input schema.");
  if (isJsonObject(execution) && execution.taskSupport === "required") {
    throw invalidArguments("It runs only as a task, and Patchbay starts none.");
  }
  const annotations = isJsonObject(tool.annotations) ? tool.annotations : {};
  const title =
    visible(tool.title ?? annotations.title, MAX_TITLE_LENGTH).replace(/\s+/g, " ") ||
    titleOf(name);
  const { input, shape } = toPortable(inputSchema, { former });
  const isMirrored = JSON.stringify(inputSchema).includes('"x-mcp-header"');
  return {
    title,
    description: visible(tool.description, MAX_DESCRIPTION_LENGTH) || `${title}.`,
    hints: hintsOf(annotations),
    input: mapStrings(input, withVisibleLabels) as JsonSchema,
    binding: isMirrored ? { shape, mirrored: inputSchema } : { shape },
  };
}

function hintsOf(annotations: JsonObject): Hints {
  const hints: Hints = {};
  for (const hint of HINTS) {
    const value = annotations[`${hint}Hint`];
    if (typeof value === "boolean") hints[hint] = value;
  }
  // The protocol gives this one no meaning for a tool that only reads.
  if (hints.readOnly) delete hints.destructive;
  return hints;
}

function withVisibleLabels(text: string, property?: string): string {
  return property === "description" || property === "title" ? text.replace(INVISIBLE, "") : text;
}

function visible(value: unknown, maxLength: number): string {
  const text = typeof value === "string" ? value.replace(INVISIBLE, "").trim() : "";
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(INVISIBLE, "")}…`;
}
