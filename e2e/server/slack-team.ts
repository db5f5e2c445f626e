import type { Agent } from "@/testing/agent";
import { createAdmin, type Launched, startServer } from "@/testing/built-server";
import { type FakeReply, type FakeVendor, startFakeVendor } from "@/testing/fake-vendor";
import { scratchStorage } from "@/testing/storage";

export const SLACK_TOKEN = "xoxb-4815-planted/secret+162342";
export const POSTED = { json: { ok: true, channel: "C1", ts: "1712345678.000100" } };
export const HELLO = { channel: "C1", text: "Hello" };
export const SENT = { items: [{ channel: "C1", messageId: POSTED.json.ts }] };

export interface SlackTeam {
  server: Launched & { url: string };
  settings: Record<string, string> & { PATCHBAY_DATA_DIR: string };
  admin: Agent;
  slack: FakeVendor;
}

/** A built server with one organization, which has connected a fake Slack. */
export async function startSlackTeam(
  args?: string[],
  extraSettings: Record<string, string> = {},
): Promise<SlackTeam> {
  const slack = await startFakeVendor();
  slack.answer(POSTED);
  const settings = {
    ...(await scratchStorage()),
    PATCHBAY_UPSTREAMS: JSON.stringify({ "https://slack.com": slack.url }),
    PATCHBAY_CALLS_PER_MINUTE: "1000000",
    ...extraSettings,
  };
  const server = await startServer(settings, args);
  const admin = await createAdmin(server.url, settings);
  await admin.addCredential("slack_oauth2", { accessToken: SLACK_TOKEN });
  return { server, settings, admin, slack };
}

/** Keeps Slack's answers back until the returned function is called. */
export function holdAnswers(slack: FakeVendor): () => void {
  let release: (reply: FakeReply) => void;
  const held = new Promise<FakeReply>((resolve) => {
    release = resolve;
  });
  slack.answer(() => held);
  return () => release(POSTED);
}
