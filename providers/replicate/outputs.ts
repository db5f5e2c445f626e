import {
  dictionary,
  excerptOf,
  isJsonObject,
  type NodeFiles,
  type Static,
  type StoredFile,
  storedFile,
  Type,
  type VendorApi,
} from "@/lib/nodes";
import { isWebAddress } from "@/providers/_generation/file-values";
import { mapStrings } from "@/providers/_generation/map-strings";
import { type CogSchema, holdsFile, isTokenList } from "./cog-schema";
import { REPLICATE_ORIGIN } from "./provider";

const MAX_SHOWN_LENGTH = 30_000;
const BASE64_URL = /^data:([\w.+-]+\/[\w.+-]+);base64,/;
const REPLICATE_FILE =
  /^https:\/\/(([\w-]+\.)*replicate\.delivery|(api|stream)\.replicate\.com\/v1\/files)\//;

export const modelOutput = Type.Object({
  files: Type.Array(storedFile, { description: "Every file that the model made, in order." }),
  text: Type.Optional(Type.String({ description: "The output, if it is text." })),
  data: Type.Optional(
    dictionary(Type.Unknown(), {
      description:
        "Any other output, with references in place of its files. A list or a number is under output.",
    }),
  ),
  cut: Type.Optional(Type.String({ description: "Says where to find an output that is long." })),
});

type Output = Static<typeof modelOutput>;

interface Call {
  api: VendorApi;
  files: NodeFiles;
}

/** Replicate deletes a run's output after an hour, so each file in it is stored now. */
export async function storeOutput(
  call: Call,
  given: unknown,
  schema: CogSchema | undefined,
): Promise<Output> {
  const stored = new Map<string, StoredFile>();
  const whole = isTokenList(schema) && Array.isArray(given) ? given.join("") : given;
  const output = await mapStrings(whole, async (text, place) => {
    const file = stored.get(text) ?? (await storeFile(call, text, holdsFile(schema, place)));
    if (file) stored.set(text, file);
    return file?.file ?? text;
  });

  const files = [...stored.values()];
  const references = new Set<unknown>(files.map(({ file }) => file));
  const isOnlyFiles = files.length > 0 && [output].flat().every((item) => references.has(item));
  return isOnlyFiles ? { files } : show(call, output, files);
}

async function storeFile(
  { api, files }: Call,
  text: string,
  isDeclared: boolean,
): Promise<StoredFile | undefined> {
  const [prefix, mediaType] = BASE64_URL.exec(text) ?? [];
  if (prefix) {
    const content = Buffer.from(text.slice(prefix.length), "base64");
    return files.save({ name: "output", mediaType, content });
  }
  if (!isWebAddress(text)) return undefined;
  const url = new URL(text);
  // The token goes to the API, so a model must not choose which of its endpoints is called.
  const isFile = REPLICATE_FILE.test(url.href) || (isDeclared && url.origin !== REPLICATE_ORIGIN);
  return isFile ? api.download(url) : undefined;
}

async function show(call: Call, output: unknown, files: StoredFile[]): Promise<Output> {
  const isText = typeof output === "string";
  const content = isText ? output : JSON.stringify(output);
  if (content.length <= MAX_SHOWN_LENGTH) {
    if (isText) return { files, text: output };
    return { files, data: isJsonObject(output) ? output : { output } };
  }
  const whole = await call.files.save({ name: isText ? "output.txt" : "output.json", content });
  const howToReadOn = `Read all of it with files_read_text, from ${whole.file}.`;
  const { text, cut } = excerptOf(content, { maxLength: MAX_SHOWN_LENGTH, howToReadOn });
  return { files: [...files, whole], text, cut };
}
