import { listOf, textOf } from "@/lib/imports/schema/outline";
import { invalidArguments } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { checkBaseUrl } from "@/lib/nodes/server-address";
import { objectOrEmpty } from "./document";

/** Stands for the unknown address of a description that was pasted. */
const NOWHERE = "https://nowhere.invalid";

/** Where a description's operations are sent. */
export class Servers {
  /** With no slash at its end. */
  readonly baseUrl: string;
  /** The description's own, the first of which `baseUrl` stands for. */
  private readonly stated: URL[];

  /** `fallback` lists the servers of the first operation that has its own. */
  constructor(
    document: JsonObject,
    fallback: unknown,
    chosen: string | undefined,
    private readonly sourceUrl = NOWHERE,
  ) {
    const listed = document.swagger ? swaggerServers(document, sourceUrl) : document.servers;
    const servers = [listed, fallback].find((list) => listOf(list).length > 0);
    this.stated = this.resolve(servers ?? [{ url: "/" }]);
    this.baseUrl = this.choose(chosen?.trim()).replace(/\/+$/, "");
  }

  /** For an operation with servers of its own: their path, if it is not the base URL's. */
  basePathOf(servers: unknown): string | undefined {
    const own = this.resolve(servers);
    const isUsual = own.some((url) => this.stated.some((usual) => sameServer(url, usual)));
    if (!own[0] || isUsual) return undefined;
    const origins = [new URL(this.baseUrl), ...this.stated].map(({ origin }) => origin);
    const near = own.find(({ origin }) => origins.includes(origin));
    if (near) return pathOf(near);
    throw invalidArguments(
      `It is served from ${own[0].origin}, and a provider's credentials go to one address only.`,
    );
  }

  /**
   * An OAuth address, if it is as safe as the base URL. One on the description's own server follows
   * that to the chosen address, so that a secret for one installation never goes to another.
   */
  endpointAt(address: string | undefined): string | undefined {
    const base = new URL(`${this.baseUrl}/`);
    const stated = address && !address.includes("{") && URL.parse(address, base.href);
    if (!stated || stated.username || stated.password) return undefined;
    const isOwn = stated.origin === this.stated[0]?.origin;
    const isSafe = isOwn || ["https:", base.protocol].includes(stated.protocol);
    return isSafe ? (isOwn ? base : stated).origin + stated.pathname + stated.search : undefined;
  }

  private choose(chosen: string | undefined): string {
    const [first] = this.stated;
    if (chosen) {
      checkBaseUrl(chosen);
      const url = new URL(chosen);
      // People give a server's address, and expect the description's /api/v1 to follow it.
      return (
        url.origin +
        (url.pathname === "/" && !chosen.endsWith("/") && first ? pathOf(first) : url.pathname)
      );
    }
    if (!first || first.hostname === new URL(NOWHERE).hostname) {
      throw invalidArguments(
        'The description does not say where the API is. Give its address as "baseUrl".',
      );
    }
    return first.origin + first.pathname;
  }

  private resolve(servers: unknown): URL[] {
    return listOf(servers).flatMap((server) => {
      const { url, variables } = objectOrEmpty(server);
      const filled = textOf(url)?.replace(/\{([^{}]*)\}/g, (placeholder, name: string) => {
        const value = objectOrEmpty(objectOrEmpty(variables)[name]).default;
        return ["string", "number"].includes(typeof value) ? String(value) : placeholder;
      });
      const parsed = filled && !filled.includes("{") && URL.parse(filled, this.sourceUrl);
      return parsed && /^https?:$/.test(parsed.protocol) ? [parsed] : [];
    });
  }
}

/** Without a host or schemes, Swagger 2.0 means those that the description came from. */
function swaggerServers({ host, basePath, schemes }: JsonObject, sourceUrl: string): unknown[] {
  const source = new URL(sourceUrl);
  const offered = listOf(schemes);
  const scheme = textOf(host) && ["https", "http"].find((name) => offered.includes(name));
  const origin = `${scheme ? `${scheme}:` : source.protocol}//${textOf(host) ?? source.host}`;
  return [{ url: `${origin}/${textOf(basePath)?.replace(/^\//, "") ?? ""}` }];
}

function pathOf({ pathname }: URL): string {
  return pathname.replace(/\/+$/, "");
}

function sameServer(a: URL, b: URL): boolean {
  return a.origin === b.origin && pathOf(a) === pathOf(b);
}
