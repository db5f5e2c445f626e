import { createHmac, timingSafeEqual } from "node:crypto";
import type { Caller } from "@/lib/access/caller";
import { ID_PATTERN } from "@/lib/infra/ids";
import { percentEncode } from "@/lib/infra/percent-encode";

export const LINK_LIFETIME_MS = 24 * 3_600_000;

/** A download link fetches a file, and an upload link fills one. Neither can do the other. */
export type LinkKind = "downloads" | "uploads";

/** Whom a link was given to. */
export type LinkHolder = Pick<Caller, "kind" | "id">;

const TOKEN_FORM = `pbf_(([0-9a-z]{1,10})_([a-z]{1,5})_(${ID_PATTERN}))_([0-9a-f]{32})`;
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

  sign(kind: LinkKind, { id, name }: { id: string; name: string }, holder: LinkHolder): string {
    const terms = `${(Date.now() + LINK_LIFETIME_MS).toString(36)}_${holder.kind}_${holder.id}`;
    const token = `pbf_${terms}_${this.signature(kind, id, terms)}`;
    // A quote or a bracket would end a link that stands in a shell's quotes or in Markdown.
    const segment = percentEncode(name);
    return `${this.publicUrl}/${kind}/${id}/${segment}?token=${token}`;
  }

  /** The file's id and the holder, if this is such a link, neither altered nor expired. */
  verify(
    kind: LinkKind,
    path: string,
    query: string,
  ): { id: string; holder: LinkHolder; signedAt: Date } | undefined {
    const id = LINK_PATH.exec(path)?.[2];
    const token = TOKEN.exec(new URLSearchParams(query).get("token") ?? "");
    if (!id || !token) return undefined;
    const [, terms = "", expiry = "", holderKind, holderId = "", signature = ""] = token;
    const expected = this.signature(kind, id, terms);
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(expected))) return undefined;
    const holder = { kind: holderKind as Caller["kind"], id: holderId };
    const endsAt = Number.parseInt(expiry, 36);
    if (endsAt < Date.now()) return undefined;
    return { id, holder, signedAt: new Date(endsAt - LINK_LIFETIME_MS) };
  }

  private signature(kind: LinkKind, id: string, terms: string): string {
    const hmac = createHmac("sha256", this.key).update(`${kind}/${id}/${terms}`);
    return hmac.digest("hex").slice(0, 32);
  }
}
