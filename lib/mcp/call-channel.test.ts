import { expect, test } from "vitest";
import { CallChannel } from "./call-channel";
import type { Client } from "./tool-server";

const request = { jsonrpc: "2.0", id: "same", method: "tools/call" } as const;
const client = {} as Client;

test("calls that share an id each get their own answer, and never the server's request", async () => {
  const channel = new CallChannel();
  const ids = [];
  channel.onmessage = (message) => ids.push("id" in message && message.id);
  const replies = Promise.all([channel.call(request, client), channel.call(request, client)]);

  await expect(channel.send({ jsonrpc: "2.0", id: ids[0], method: "ping" })).rejects.toThrow();
  await channel.send({ jsonrpc: "2.0", id: ids[1], result: { text: "second" } });
  await channel.send({ jsonrpc: "2.0", id: ids[0], result: { text: "first" } });

  expect((await replies).map(({ body }) => JSON.parse(String(body)))).toEqual([
    { jsonrpc: "2.0", id: "same", result: { text: "first" } },
    { jsonrpc: "2.0", id: "same", result: { text: "second" } },
  ]);
});
