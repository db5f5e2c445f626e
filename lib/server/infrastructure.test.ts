import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { serveOnLoopback } from "@/testing/loopback";
import { scratchStorage } from "@/testing/storage";
import { openInfrastructure } from "./infrastructure";

const BOTH_FAMILIES = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];

/** Stalls once the connection has begun, so that its handshake seems to take 300 ms. */
const resolver = () =>
  new Promise((resolve) => {
    setImmediate(resolve, BOTH_FAMILIES);
    setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300));
  });

test("a distant server is reached, though its other address leads nowhere", async () => {
  const { port } = await serveOnLoopback((_request, response) => response.end());
  const env = { ...(await scratchStorage()), PATCHBAY_ALLOWED_PRIVATE_HOSTS: "far.example.com" };
  const { network, close } = await openInfrastructure(readConfig(env), { resolver });
  onTestFinished(close);

  const response = await network.send({
    method: "GET",
    url: new URL(`http://far.example.com:${port}`),
    headers: {},
    addressedBy: "user",
    signal: new AbortController().signal,
  });

  expect(response.status).toBe(200);
});
