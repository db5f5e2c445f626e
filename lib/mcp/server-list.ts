import type { Catalog } from "@/lib/catalog/catalog";
import { type Handler, jsonReply } from "@/lib/infra/inbound/exchange";

interface ServerEntry {
  id: string;
  name: string;
  description: string;
  url: string;
  tools: { name: string; title: string }[];
}

function listServers(catalog: Catalog, publicUrl: string): ServerEntry[] {
  return catalog.providers.map(({ id, name, description }) => ({
    id,
    name,
    description,
    url: `${publicUrl}/${id}/mcp`,
    tools: catalog.nodesOf(id).map((node) => ({ name: node.name, title: node.title })),
  }));
}

/** `GET /servers`. It is public: it says what Patchbay can do, not what is connected. */
export function createServerList(catalog: Catalog, publicUrl: string): Handler {
  const servers = listServers(catalog, publicUrl);
  const reply = jsonReply(200, { servers }, { "access-control-allow-origin": "*" });
  return async () => reply;
}
