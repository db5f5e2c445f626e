import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { MIB } from "@/lib/infra/sizes";
import { serveOnLoopback } from "@/testing/loopback";
import { AddressGuard } from "./address-guard";
import { Network } from "./network";

test("a download that has arrived can be read after its server has hung up", async () => {
  // Its last byte fills the stream's buffer.
  const size = MIB / 4;
  let closed: Promise<unknown>;
  const { url } = await serveOnLoopback(({ socket }, response) => {
    closed = once(socket, "close");
    response.end(Buffer.alloc(size), () => socket.end());
  });

  const { stream } = await new Network(new AddressGuard([]), new Map()).send({
    method: "GET",
    url: new URL(url),
    headers: {},
    addressedBy: "vendor",
    signal: new AbortController().signal,
    streamsReply: true,
  });
  await closed;

  expect((await buffer(stream)).length).toBe(size);
});
