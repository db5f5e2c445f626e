interface Snippet {
  client: string;
  /** Where the text goes. */
  instruction: string;
  text: string;
}

export const KEY_PLACEHOLDER = "YOUR_API_KEY";

/** How each client is told about one MCP server. */
export function snippetsFor(server: { id: string; url: string }, key: string): Snippet[] {
  const { url } = server;
  const name = `patchbay-${server.id}`;
  const bearer = `Bearer ${key}`;
  const headers = { Authorization: bearer };
  const json = (value: unknown): string => JSON.stringify(value, null, 2);

  return [
    {
      client: "Claude Code",
      instruction: "Run this in a terminal.",
      text: `claude mcp add --transport http ${name} ${url} --header "Authorization: ${bearer}"`,
    },
    {
      client: "Claude Desktop",
      instruction:
        "Add this to claude_desktop_config.json (Settings, Developer, Edit Config) and restart Claude. It needs Node.js.",
      text: json({ mcpServers: { [name]: bridgeTo(url, bearer) } }),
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
        `http_headers = { Authorization = "${bearer}" }`,
      ].join("\n"),
    },
    { client: "curl", ...curlExample(server, key) },
  ];
}

/** A POST for a POSIX shell. It is one line, so that a narrow page may wrap it anywhere. */
export function curlCommand(url: string, key: string, body: unknown): string {
  const data = JSON.stringify(body).replaceAll("'", "'\\''");
  const headers = `-H "Authorization: Bearer ${key}" -H "Content-Type: application/json"`;
  return `curl ${url} ${headers} -d '${data}'`;
}

/** Claude Desktop's file can only start local programs, so mcp-remote relays to the URL. */
function bridgeTo(url: string, bearer: string): object {
  // mcp-remote fills the variable in. On Windows, a space would split the argument.
  const header = ["--header", `Authorization:\${PATCHBAY_AUTHORIZATION}`];
  const plainHttp = url.startsWith("http:") ? ["--allow-http"] : [];
  return {
    command: "npx",
    args: ["-y", "mcp-remote", url, ...header, ...plainHttp],
    env: { PATCHBAY_AUTHORIZATION: bearer },
  };
}

function curlExample(server: { id: string; url: string }, key: string): Omit<Snippet, "client"> {
  const command = (rest: object): string =>
    curlCommand(server.url, key, { jsonrpc: "2.0", id: 1, ...rest });
  if (server.id !== "system") {
    return { instruction: "This lists the tools.", text: command({ method: "tools/list" }) };
  }
  return {
    instruction: "This calls a tool that needs no account.",
    text: command({ method: "tools/call", params: { name: "system_current_time" } }),
  };
}
