import { quoteLongNumbers } from "@/lib/infra/exact-json";

/** Any line but an event's own fields and comments. No JSON string or number spans two. */
const JSON_LINE = /^(?!id:|event:|retry:|:).+/gm;

/** Quotes the long whole numbers of a JSON reply or an event stream, which the client would round. */
export function exactReply(): TransformStream<Buffer, Buffer> {
  let unfinished = "";
  // Read byte for byte, since a chunk can end inside a character.
  const convert = (lines: string): Buffer =>
    Buffer.from(lines.replace(JSON_LINE, quoteLongNumbers), "latin1");
  return new TransformStream({
    transform(chunk, controller) {
      const text = chunk.toString("latin1");
      const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
      if (end > 0) controller.enqueue(convert(unfinished + text.slice(0, end)));
      unfinished = end > 0 ? text.slice(end) : unfinished + text;
    },
    flush: (controller) => controller.enqueue(convert(unfinished)),
  });
}
