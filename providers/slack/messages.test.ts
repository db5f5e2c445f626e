import { expect, test } from "vitest";
import { startFakeVendor } from "@/testing/fake-vendor";
import { startPatchbay } from "@/testing/patchbay";

const slack = await startFakeVendor();
const patchbay = await startPatchbay({ upstreams: { "https://slack.com": slack.url } });
const { admin } = await patchbay.createTeam();
await admin.addCredential("slack_oauth2", { accessToken: "xoxb-1-token" });

test("posts with the stored token", async () => {
  slack.answer({ json: { ok: true, channel: "C1", ts: "1712345678.000100" } });

  const answer = await admin.call("slack_send_message", { channel: "C1", text: "Hello" });

  expect(answer).toEqual({ items: [{ channel: "C1", messageId: "1712345678.000100" }] });
  expect(slack.requests).toMatchObject([
    {
      path: "/api/chat.postMessage",
      headers: { authorization: "Bearer xoxb-1-token" },
      json: { channel: "C1", text: "Hello" },
    },
  ]);
  expect(await admin.history()).toMatchObject([{ status: "succeeded" }]);
});
