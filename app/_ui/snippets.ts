interface Snippet {
  client: string;
  /** Where the text goes. */
  instruction: string;
  text: string;
}

/** How each client is told about one MCP server. */
export function snippetsFor(server: { id: string; url: string }, key: string): Snippet[] {
  const { url } = server;
  const name = `patchbay-${server.id}`;
  const headers = { Authorization: `Bearer ${key}` };
  const header = `Authorization: ${headers.Authorization}`;
  const json = (value: unknown): string => JSON.stringify(value, null, 2);
  const shell = (...lines: string[]): string => lines.join(" \\\n  ");

  return [
    {
      client: "Claude Code",
      instruction: "Run this in a terminal.",
      text: shell(`claude mcp add --transport http ${name} ${url}`, `--header "${header}"`),
    },
    {
      client: "Cursor",
      instruction: "Add this to ~/.cursor/mcp.json.",
      text: json({ mcpServers: { [name]: { url, headers } } }),
    },
    {
      client: "VS Code",
      instruction: "Run “MCP: Open User Configuration” and add this.",
      text: json({ servers: { [name]: { type: "http", url, headers } } }),
    },
    {
      client: "Codex",
      instruction: "Add this to ~/.codex/config.toml.",
      text: [
        `[mcp_servers.${name}]`,
        `url = "${url}"`,
        `http_headers = { Authorization = "${headers.Authorization}" }`,
      ].join("\n"),
    },
    {
      client: "curl",
      ...curlExample(server.id, (message) =>
        shell(
          `curl ${url}`,
          `-H "${header}"`,
          '-H "Content-Type: application/json"',
          `-d '${message}'`,
        ),
      ),
    },
  ];
}

function curlExample(
  serverId: string,
  command: (message: string) => string,
): Omit<Snippet, "client"> {
  const message = (rest: object): string => JSON.stringify({ jsonrpc: "2.0", id: 1, ...rest });
  if (serverId !== "system") {
    return {
      instruction: "This lists the tools.",
      text: command(message({ method: "tools/list" })),
    };
  }
  return {
    instruction: "This calls a tool that needs no account.",
    text: command(message({ method: "tools/call", params: { name: "system_current_time" } })),
  };
}
