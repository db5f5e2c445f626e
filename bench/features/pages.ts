import { ORGANIZATION_HEADER } from "@/lib/api/named-organization";
import { OWNER } from "@/testing/owner";
import { RestClient } from "@/testing/rest-client";
import { signInByPassword } from "@/testing/session-cookie";
import { type Feature, inCalls, inTools } from "./feature";
import type { Site } from "./site";

interface Page {
  title: string;
  path: string;
  size: Feature["size"];
  /** What the browser then reads to fill it, and a word of the site's own that must be in that. */
  data: [path: string, word: string];
}

const PAGES: Page[] = [
  { title: "Overview", path: "/", size: inCalls, data: ["/overview", "slack_send_message"] },
  {
    title: "History",
    path: "/history",
    size: inCalls,
    data: ["/executions?payloads=false", "slack_send_message"],
  },
  {
    title: "Catalogue",
    path: "/catalogue",
    size: inTools,
    data: ["/providers?tools=false", "Shop"],
  },
  {
    title: "Credentials",
    path: "/credentials",
    size: ({ credentials }) => `${credentials} credentials`,
    data: ["/credentials", "Account"],
  },
  {
    title: "Workflows",
    path: "/workflows",
    size: ({ workflows }) => `${workflows} workflows`,
    data: ["/workflows", "Report"],
  },
];

export const CONSOLE_PAGES: Feature[] = PAGES.map((page) => ({
  name: `Console: ${page.title.toLowerCase()}`,
  size: page.size,
  async prepare(site) {
    const cookie = await signInByPassword(site.server.url, OWNER);
    return () => open(site, page, cookie);
  },
}));

async function open({ server, organizationId }: Site, page: Page, cookie: string): Promise<number> {
  const [dataPath, word] = page.data;
  const browser = new RestClient(server.url, {
    cookie,
    "sec-fetch-site": "same-origin",
    [ORGANIZATION_HEADER]: organizationId,
  });
  const startedAt = performance.now();
  const response = await fetch(server.url + page.path, { headers: { cookie }, redirect: "error" });
  const html = await response.text();
  const filling = await browser.fetch("GET", dataPath);
  const json = await filling.text();
  const elapsedMs = performance.now() - startedAt;

  if (!response.ok || !html.includes(`>${page.title}</h1>`)) {
    throw new Error(`${page.path} answered ${response.status}, without its heading.`);
  }
  if (!filling.ok || !json.includes(word)) {
    throw new Error(`${dataPath} answered ${filling.status} ${json.slice(0, 500)}`);
  }
  return elapsedMs;
}
