import { expect, test } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import type { Person } from "@/testing/person";

const { services, createTeam } = await startPatchbay();
const pathOf = (person: Person) => `/members/${person.caller.userId}`;

test.each([
  ["admin", "viewer", "admin", 200],
  ["admin", "admin", "viewer", 200],
  ["admin", "editor", "owner", 403],
  ["admin", "owner", "viewer", 403],
  ["editor", "viewer", "editor", 403],
  ["owner", "viewer", "owner", 200],
  ["owner", "owner", "viewer", 200],
] as const)("%s changing %s to %s gets %i", async (own, from, role, status) => {
  const team = await createTeam();
  const [actor, target] = [await team.addMember(own), await team.addMember(from)];
  expect((await actor.rest("PATCH", pathOf(target), { role })).status).toBe(status);
  expect((await target.rest("GET", "/me")).body.role).toBe(status === 200 ? role : from);
});

test.each([
  ["admin", "admin", 204],
  ["admin", "owner", 403],
  ["editor", "viewer", 403],
  ["owner", "owner", 204],
] as const)("%s removing %s gets %i", async (own, role, status) => {
  const team = await createTeam();
  const [actor, target] = [await team.addMember(own), await team.addMember(role)];
  expect((await actor.rest("DELETE", pathOf(target))).status).toBe(status);
  expect((await target.rest("GET", "/me")).status).toBe(status === 204 ? 401 : 200);
});

test("another organization's member is not found", async () => {
  const target = await (await createTeam()).addMember("viewer");
  const { owner } = await createTeam();
  expect((await owner.rest("PATCH", pathOf(target), { role: "admin" })).status).toBe(404);
  expect((await owner.rest("DELETE", pathOf(target))).status).toBe(404);
});

test("the last owner can be neither removed nor demoted, and cannot leave", async () => {
  const { owner, admin } = await createTeam();
  const answers = [
    await admin.rest("DELETE", pathOf(owner)),
    await owner.rest("PATCH", pathOf(owner), { role: "admin" }),
    await owner.rest("DELETE", "/me/membership"),
  ];
  for (const { body } of answers) expect(body.detail).toMatch(/is the last owner/);
  expect((await owner.rest("PATCH", pathOf(owner), { role: "owner" })).status).toBe(200);
});

test.each<[string, (self: Person, other: Person) => Promise<{ status: number }>]>([
  ["leave", (self) => self.rest("DELETE", "/me/membership")],
  ["step down", (self) => self.rest("PATCH", pathOf(self), { role: "admin" })],
  ["remove each other", (self, other) => self.rest("DELETE", pathOf(other))],
  ["demote each other", (self, other) => self.rest("PATCH", pathOf(other), { role: "admin" })],
])("when two owners %s at once, one stays an owner", async (_, act) => {
  for (const _round of [1, 2, 3]) {
    const { owner, addMember, organizationId } = await createTeam();
    const second = await addMember("owner");
    const answers = await Promise.all([act(owner, second), act(second, owner)]);

    const statuses = answers.map(({ status }) => status).toSorted();
    expect(statuses.join()).toMatch(/^20[04],40[13]$/);
    const where = { organizationId, role: "owner" } as const;
    expect(await services.database.membership.count({ where })).toBe(1);
  }
});

test("a request that was let in before its sender was demoted is refused", async () => {
  const { owner, addMember } = await createTeam();
  const admin = await addMember("admin");
  await owner.rest("PATCH", pathOf(admin), { role: "viewer" });
  const { caller } = admin;
  await expect(services.members.changeRole(caller, caller.userId, "admin")).rejects.toThrow(
    /needs the admin role/,
  );
});

test("lowering a role narrows the person's keys at once", async () => {
  const { owner, addMember } = await createTeam();
  const editor = await addMember("editor");
  const agent = await editor.createAgent();
  expect((await agent.call("system_current_time")).items).toHaveLength(1);

  await owner.rest("PATCH", pathOf(editor), { role: "viewer" });

  expect((await agent.call("system_current_time")).error).toMatch(/needs the editor role/);
});

test("keys, private credentials and invitations end with the membership", async () => {
  const { owner, addMember, organizationId } = await createTeam();
  const admin = await addMember("admin");
  const elsewhere = await (await createTeam()).addMember("editor", admin.caller.name);
  const [agent, otherAgent] = [await admin.createAgent(), await elsewhere.createAgent()];
  const data = { accessToken: "xoxb-1" };
  const shared = await admin.addCredential("slack_oauth2", data);
  const own = { type: "slack_oauth2", name: "Own", visibility: "private", data };
  await admin.rest("POST", "/credentials", own);
  await admin.rest("POST", "/invitations", { email: "new@example.com", role: "viewer" });
  expect((await agent.call("system_current_time")).items).toHaveLength(1);
  expect(await services.credentials.all(organizationId)).toHaveLength(2);

  await owner.rest("DELETE", pathOf(admin));

  expect((await agent.call("system_current_time")).error).toMatch(/not valid/);
  expect(await services.credentials.all(organizationId)).toMatchObject([{ id: shared.id }]);
  expect((await owner.rest("GET", "/invitations")).body.items).toEqual([]);
  expect((await otherAgent.call("system_current_time")).items).toHaveLength(1);
});

test("changes to members are audited, and refused ones are not", async () => {
  const { owner, admin, addMember } = await createTeam();
  const [first, second] = [await addMember("viewer"), await addMember("viewer")];
  await owner.rest("PATCH", pathOf(first), { role: "editor" });
  await admin.rest("DELETE", pathOf(first));
  await second.rest("DELETE", "/me/membership");
  await owner.rest("DELETE", "/me/membership");

  expect((await owner.rest("GET", "/audit-events?subject=member")).body.items).toMatchObject([
    { action: "member.left", actor: { name: second.caller.name } },
    { action: "member.removed", actor: { kind: "key" }, target: { name: first.caller.name } },
    { action: "member.role_changed", detail: "From viewer to editor." },
  ]);
});

test("members come in pages", async () => {
  const { owner, addMember } = await createTeam();
  const people = [owner, await addMember("admin"), await addMember("viewer")];
  const first = (await owner.rest("GET", "/members?limit=2")).body;
  const last = (await owner.rest("GET", `/members?limit=2&cursor=${first.nextCursor}`)).body;

  expect([...first.items, ...last.items]).toMatchObject(
    people
      .toReversed()
      .map(({ caller }) => ({ id: caller.id, email: caller.name, role: caller.role })),
  );
  expect(last.nextCursor).toBeNull();
});
