import { once } from "node:events";
import { createServer } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "@/lib/infra/config";
import { redisInstallation } from "@/testing/redis";

test.each(["rediss", "REDISS"])("%s:// asks for TLS, by the server's name", async (scheme) => {
  const SNICallback = vi.fn((_name, answer) => answer(new Error("It has no certificate")));
  const server = createServer({ SNICallback }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const REDIS_URL = `${scheme}://:password@localhost:${server.address().port}`;

  const opening = redisInstallation()(readConfig({ REDIS_URL }).redisUrl);

  await expect(opening).rejects.toThrow("REDIS_URL: cannot use Redis");
  expect(SNICallback).toHaveBeenCalledWith("localhost", expect.any(Function));
});
