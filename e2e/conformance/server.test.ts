import { beforeAll, describe, expect, test } from "vitest";
import { LEGACY, MODERN } from "@/testing/agent";
import { createAdmin, DOORS, startServer } from "@/testing/built-server";
import { scratchStorage } from "@/testing/storage";
import { startKeyProxy } from "./key-proxy";
import { runScenario } from "./scenario";

// The suite also exits with 0 when it skips a scenario or a check, so each row says how many pass.
const SCENARIOS = [
  ["server-initialize", LEGACY, 1],
  ["ping", LEGACY, 1],
  ["tools-list", LEGACY, 2],
  ["dns-rebinding-protection", LEGACY, 2],
  ["tools-list", MODERN, 2],
  ["dns-rebinding-protection", MODERN, 2],
  ["http-header-validation", MODERN, 13],
  ["server-stateless", MODERN, 24],
  ["caching", MODERN, 3],
] as const;

describe.each(Object.entries(DOORS))("through the %s", (_door, args) => {
  let url: string;

  beforeAll(async () => {
    const storage = await scratchStorage();
    const server = await startServer(storage, args);
    // A scenario calls the first tool that is listed, and this server's only reads the clock.
    url = `${await startKeyProxy(await createAdmin(server.url, storage))}/system/mcp`;
  });

  test.each(SCENARIOS)("%s passes in %s", async (scenario, revision, passed) => {
    const { output, ...score } = await runScenario(url, scenario, revision);

    expect(score, output).toEqual({ exitCode: 0, passed });
  });

  test.each([
    ["is skipped", "ping", MODERN],
    ["needs sessions", "server-session-lifecycle", LEGACY],
  ])("a scenario that %s scores nothing", async (_why, scenario, revision) => {
    const { output, ...score } = await runScenario(url, scenario, revision);

    expect(score, output).toEqual({ exitCode: 0, passed: 0 });
  });
});
