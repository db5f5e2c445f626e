import { expect, test } from "vitest";
import { startPatchbay } from "@/testing/patchbay";

const { services, createTeam } = await startPatchbay({ env: { PATCHBAY_HISTORY_DAYS: "45" } });

test("an owner creates another organization, of which their key learns nothing", async () => {
  const { addMember, organizationId } = await createTeam();
  const owner = await addMember("owner");
  const agent = await owner.createAgent({ scopes: ["admin"] });

  const { status, body } = await owner.rest("POST", "/organizations", { name: " Second " });

  expect(status).toBe(201);
  const first = { id: organizationId, name: "Team", role: "owner" };
  expect((await owner.rest("GET", "/me")).body).toMatchObject({
    caller: { kind: "user", name: owner.caller.name },
    organization: { id: organizationId },
    organizations: [first, { id: body.id, name: "Second", role: "owner" }],
  });
  expect((await agent.rest("GET", "/me")).body.organizations).toEqual([first]);
  expect((await agent.rest("POST", "/organizations", { name: "Third" })).status).toBe(403);
});

test("settings change one by one, and only real changes are audited", async () => {
  const { owner } = await createTeam();
  const change = async (body: object) => (await owner.rest("PATCH", "/organization", body)).body;

  expect(await change({ name: "Support" })).toMatchObject({ name: "Support", historyDays: 45 });
  expect(await change({ historyDays: "1" })).toMatchObject({ name: "Support", historyDays: 1 });
  expect(await change({ name: "Support" })).toMatchObject({ usesDefaultHistoryDays: false });
  expect(await change({ resetHistoryDays: true })).toMatchObject({ historyDays: 45 });

  expect((await owner.rest("GET", "/audit-events?subject=organization")).body.items).toMatchObject([
    { action: "organization.retention_changed", detail: "From 1 day to the default of 45 days." },
    { action: "organization.retention_changed", detail: "From the default of 45 days to 1 day." },
    { action: "organization.renamed", detail: "It was called “Team”." },
    { action: "organization.created" },
  ]);
});

test.each([
  [{ historyDays: 0 }, /"historyDays" must be >= 1/],
  [{ historyDays: 1.5 }, /"historyDays" must be integer/],
  [{ historyDays: null }, /"resetHistoryDays"/],
  [{ historyDays: 7, resetHistoryDays: true }, /not both/],
  [{ name: " " }, /Give a "name"/],
])("the change %j is refused", async (change, message) => {
  const { body } = await (await createTeam()).owner.rest("PATCH", "/organization", change);
  expect(body).toMatchObject({ status: 400, detail: expect.stringMatching(message) });
});

test("deleting takes the name, stops keys at once and spares other organizations", async () => {
  const { database, credentials } = services;
  const [doomed, spared] = [await createTeam(), await createTeam()];
  for (const { admin, organizationId } of [doomed, spared]) {
    await admin.addCredential("slack_oauth2", { accessToken: "xoxb-1" });
    await admin.rest("POST", "/invitations", { email: "new@example.com", role: "viewer" });
    await credentials.all(organizationId);
    await database.callCounter.create({
      data: { organizationId, span: "day", period: 1, name: "succeeded", count: 1 },
    });
  }
  for (const query of ["", "?name=Other"]) {
    expect((await doomed.owner.rest("DELETE", `/organization${query}`)).status).toBe(400);
  }

  expect((await doomed.owner.rest("DELETE", "/organization?name=team%20")).status).toBe(204);

  for (const [{ owner, admin, organizationId }, status, rows] of [
    [doomed, 401, 0],
    [spared, 200, 1],
  ] as const) {
    const where = { organizationId };
    expect((await admin.rest("GET", "/members")).status).toBe(status);
    expect((await owner.rest("GET", "/members")).status).toBe(status);
    expect(await credentials.all(organizationId)).toHaveLength(rows);
    expect(await database.callCounter.count({ where })).toBe(rows);
    expect(await database.invitation.count({ where })).toBe(rows);
  }
});
