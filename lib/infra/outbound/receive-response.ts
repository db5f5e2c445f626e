import type { IncomingHttpHeaders } from "node:http";
import { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { PatchbayError } from "@/lib/infra/errors";
import { describeSize, MIB } from "@/lib/infra/sizes";
import type { OutboundRequest, OutboundResponse } from "./network";

export const MAX_RESPONSE_BYTES = 16 * MIB;

export function responseTooLarge(limit = MAX_RESPONSE_BYTES): PatchbayError {
  return new PatchbayError(
    "too_large",
    `The reply is larger than ${describeSize(limit)}. Ask for less at a time.`,
  );
}

/** undici's `request` cannot tell whether a failed request had left. A handler can. */
export function receiveResponse(
  { signal, onSend, streamsReply, maxReplyBytes = MAX_RESPONSE_BYTES }: OutboundRequest,
  resolve: (response: OutboundResponse) => void,
  reject: (error: unknown) => void,
): Dispatcher.DispatchHandler {
  const chunks: Buffer[] = [];
  let size = 0;
  let head: { status: number; headers: IncomingHttpHeaders };
  let stream: Readable | undefined;
  let inFlight: Dispatcher.DispatchController | undefined;

  const abort = (): void => {
    reject(signal.reason);
    inFlight?.abort(signal.reason);
  };
  signal.addEventListener("abort", abort);

  return {
    onRequestStart(controller) {
      if (signal.aborted) return controller.abort(signal.reason);
      inFlight = controller;
      onSend?.();
    },
    onResponseStart(controller, status, headers) {
      head = { status, headers };
      if (!streamsReply || status < 200 || status >= 300) return;
      stream = streamOf(controller);
      resolve({ status, headers, body: Buffer.alloc(0), stream });
    },
    onResponseData(controller, chunk) {
      size += chunk.length;
      if (stream) {
        // Paused on the last byte, undici would fail a whole reply if its connection then closed.
        const isWhole = size === Number(head.headers["content-length"]);
        if (!stream.push(chunk) && !isWhole) controller.pause();
      } else if (size > maxReplyBytes) controller.abort(responseTooLarge(maxReplyBytes));
      else chunks.push(chunk);
    },
    onResponseEnd() {
      signal.removeEventListener("abort", abort);
      if (stream) stream.push(null);
      else
        resolve({ status: head.status, headers: head.headers, body: Buffer.concat(chunks, size) });
    },
    onResponseError(_controller, error) {
      signal.removeEventListener("abort", abort);
      stream?.destroy(error);
      reject(error);
    },
  };
}

function streamOf(controller: Dispatcher.DispatchController): Readable {
  const stream = new Readable({
    highWaterMark: MIB / 4,
    read: () => controller.resume(),
    destroy(error, done) {
      if (!this.readableEnded) controller.abort(error ?? new Error("The reply was not read"));
      done(error);
    },
  });
  // It can fail before anyone reads it. The reader still gets the error.
  return stream.on("error", () => {});
}
