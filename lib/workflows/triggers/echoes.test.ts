import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { newId } from "@/lib/infra/ids";
import { startProvider } from "@/testing/provider";
import { addTrigger, addWorkflow } from "@/testing/triggers";
import { githubIssue, now, SECRET, VENDORS } from "@/testing/webhook-samples";
import { endOf } from "@/testing/workflows";

const { vendor, team } = await startProvider("github", {
  origins: ["https://api.github.com"],
  credential: { apiKey: "github_pat_planted0123456789" },
});

async function githubHook(workflowId?: string) {
  const hook = await addTrigger(team.owner, "github", { secret: SECRET }, workflowId);
  return async (payload) => {
    const body = JSON.stringify({ ...githubIssue, ...payload });
    const headers = {
      ...VENDORS.github.headers(body, SECRET, now()),
      "x-github-delivery": newId(),
    };
    const [delivery] = (await (await hook.post(body, headers)).json()).deliveries;
    if (delivery.runId) await endOf(team.owner, delivery.runId);
    return delivery.reason ?? delivery.outcome;
  };
}

const parameters = { repository: "example/app", title: "Follow up" };
const steps = [{ id: "step", node: "github_create_issue", parameters }];
const issue = {
  ...githubIssue.issue,
  html_url: "https://example.com/130",
  labels: [{ name: "follow-up" }],
  assignees: [],
  created_at: "2027-01-01T00:00:00Z",
  updated_at: "2027-01-01T00:00:00Z",
};
const ECHO = "A run of this workflow caused it.";

test("an issue that a workflow opens starts other workflows, but not that one again", async () => {
  const send = await githubHook(await addWorkflow(team.owner, { steps }));
  vendor.answer({ status: 201, json: issue, odd: true });
  const labeled = (name) => ({ issue, action: "labeled", label: { name } });

  expect(await send({})).toBe("started");

  expect(await send({ issue })).toBe(ECHO);
  expect(await send(labeled("follow-up"))).toBe(ECHO);
  expect(await send(labeled("urgent"))).toBe("started");
  expect(await send({ issue, action: "assigned" })).toBe("started");
  expect(await send({ issue: { ...issue, html_url: "https://example.com/13" } })).toBe("started");
  expect(await (await githubHook())({ issue })).toBe("started");
});

test("it is known even if its delivery arrives before GitHub's answer", async () => {
  const send = await githubHook(await addWorkflow(team.owner, { steps }));
  const made = { ...issue, html_url: "https://example.com/131" };
  const answer = { status: 201, json: made, odd: true };
  let early: Promise<string> | undefined;
  vendor.answer(async () => {
    early = send({ issue: made });
    await Promise.race([early, sleep(300)]);
    return answer;
  }, answer);

  expect(await send({})).toBe("started");

  expect(await early).toBe(ECHO);
});
