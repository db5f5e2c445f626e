import {
  Client as ModernClient,
  StreamableHTTPClientTransport as ModernTransport,
} from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { MODERN } from "./agent";
import { onCleanup } from "./cleanup";

type Headers = Record<string, string>;

const IDENTITY = { name: "patchbay-tests", version: "1.0.0" };

/** Connects each official MCP client to a server's URL, until the test file ends. */
export const OFFICIAL_CLIENTS = {
  async "1.x"(url: string, headers: Headers) {
    const client = new LegacyClient(IDENTITY);
    await client.connect(new LegacyTransport(new URL(url), { requestInit: { headers } }));
    onCleanup(() => client.close());
    return client;
  },
  async "2.x"(url: string, headers: Headers) {
    const client = new ModernClient(IDENTITY, { versionNegotiation: { mode: { pin: MODERN } } });
    await client.connect(new ModernTransport(new URL(url), { requestInit: { headers } }));
    onCleanup(() => client.close());
    return client;
  },
};
