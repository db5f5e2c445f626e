import { isUtf8 } from "node:buffer";
import { decodeBytes, MIB, path, type VendorApi } from "@/lib/nodes";
import { textOfHtml } from "@/providers/_mail/html";
import { headerOf, type Message, type Part } from "./message";

/** Gmail receives emails of up to 50 MB, and returns their parts in base64. */
const MAX_PART_REPLY_BYTES = 70 * MIB;
const ESCAPE = 0x1b;

export interface Attachment {
  /** The part's id. Gmail's own attachment id is very long, and changes with every request. */
  attachmentId: string;
  name: string;
  part: Part;
}

export function attachmentsOf(part: Part = {}): Attachment[] {
  if (!isAttachment(part)) return (part.parts ?? []).flatMap((inner) => attachmentsOf(inner));
  return [{ attachmentId: part.partId || "0", name: part.filename || "attachment", part }];
}

export async function bytesOf(api: VendorApi, message: Message, { body }: Part): Promise<Buffer> {
  const { data = "" } = body?.attachmentId
    ? await api.get<{ data?: string }>(
        path`messages/${message.id}/attachments/${body.attachmentId}`,
        undefined,
        { maxReplyBytes: MAX_PART_REPLY_BYTES },
      )
    : (body ?? {});
  return Buffer.from(data, "base64url");
}

/** Of alternatives it reads the first that says something, which by convention is plain text. */
export async function textOf(
  api: VendorApi,
  message: Message,
  part: Part = message.payload ?? {},
): Promise<string> {
  if (isAttachment(part)) return "";
  if (isText(part)) {
    const text = decode(await bytesOf(api, message, part), headerOf(part, "Content-Type"));
    return typeOf(part) === "text/html"
      ? textOfHtml(text)
      : text.replaceAll("\r\n", "\n").trimEnd();
  }
  const texts: string[] = [];
  for (const inner of part.parts ?? []) {
    const text = await textOf(api, message, inner);
    if (text && typeOf(part) === "multipart/alternative") return text;
    if (text) texts.push(text);
  }
  return texts.join("\n\n");
}

/**
 * Gmail turns most bodies into UTF-8 and leaves their old charset in the header, so that counts only
 * for other bytes. ISO-2022 and UTF-16 can pass for UTF-8, but for their escapes and zeros.
 */
function decode(bytes: Buffer, contentType = ""): string {
  if (isUtf8(bytes) && !bytes.includes(ESCAPE) && !bytes.includes(0))
    return new TextDecoder().decode(bytes);
  const charset = /charset\s*=\s*"?([\w.:-]+)/i.exec(contentType)?.[1];
  try {
    return decodeBytes(bytes, charset ?? "windows-1252");
  } catch {
    // A charset that is not known: what is ASCII still reads, and the rest shows as unreadable.
    return bytes.toString();
  }
}

function isAttachment(part: Part): boolean {
  const hasContent = Boolean(part.body?.attachmentId || part.body?.data);
  if (part.parts?.length && !hasContent) return false;
  return Boolean(part.filename) || (hasContent && !isText(part));
}

function isText(part: Part): boolean {
  return ["text/plain", "text/html"].includes(typeOf(part));
}

function typeOf({ mimeType = "text/plain" }: Part): string {
  return mimeType.toLowerCase();
}
