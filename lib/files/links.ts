import { createHmac, timingSafeEqual } from "node:crypto";
import { ID_PATTERN } from "@/lib/infra/ids";
import { percentEncode } from "@/lib/infra/percent-encode";

export const LINK_LIFETIME_MS = 24 * 3_600_000;

/** A download link fetches a file, and an upload link fills one. Neither can do the other. */
export type LinkKind = "downloads" | "uploads";

const TOKEN_FORM = "pbf_([0-9a-z]{1,10})_([0-9a-f]{32})";
const TOKEN = new RegExp(`^${TOKEN_FORM}$`);
const LINK_TOKENS_IN_TEXT = new RegExp(TOKEN_FORM, "g");
export const LINK_PATH = new RegExp(`^/(downloads|uploads)/(${ID_PATTERN})/[^/]+$`);

/** Far quicker than the pattern, so that text without a link costs next to nothing. */
export function mayHoldLink(text: string): boolean {
  return text.includes("pbf_");
}

export function replaceLinkTokens(text: string, replacement: string): string {
  return mayHoldLink(text) ? text.replace(LINK_TOKENS_IN_TEXT, replacement) : text;
}

/** Links that work with no sign-in, until they expire. */
export class FileLinks {
  constructor(
    private readonly publicUrl: string,
    private readonly key: Buffer,
  ) {}

  sign(kind: LinkKind, { id, name }: { id: string; name: string }): string {
    const expiry = (Date.now() + LINK_LIFETIME_MS).toString(36);
    const token = `pbf_${expiry}_${this.signature(kind, id, expiry)}`;
    // A quote or a bracket would end a link that stands in a shell's quotes or in Markdown.
    const segment = percentEncode(name);
    return `${this.publicUrl}/${kind}/${id}/${segment}?token=${token}`;
  }

  /** The file's id, if this is such a link, and it has neither been altered nor expired. */
  verify(kind: LinkKind, path: string, query: string): string | undefined {
    const id = LINK_PATH.exec(path)?.[2];
    const [, expiry, signature] = TOKEN.exec(new URLSearchParams(query).get("token") ?? "") ?? [];
    if (!id || !expiry || !signature || Number.parseInt(expiry, 36) < Date.now()) return undefined;
    const expected = this.signature(kind, id, expiry);
    return timingSafeEqual(Buffer.from(signature), Buffer.from(expected)) ? id : undefined;
  }

  private signature(kind: LinkKind, id: string, expiry: string): string {
    const hmac = createHmac("sha256", this.key).update(`${kind}/${id}/${expiry}`);
    return hmac.digest("hex").slice(0, 32);
  }
}
