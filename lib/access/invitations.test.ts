import { expect, test } from "vitest";
import { newId } from "@/lib/infra/ids";
import { OWNER } from "@/testing/owner";
import { startPatchbay } from "@/testing/patchbay";
import type { RestClient } from "@/testing/rest-client";

const { services, createTeam } = await startPatchbay();
const { invitations, members, database } = services;
const PASSWORD = "a password of my own";
const SPENT = /was used, was revoked or has expired/;

async function invite(inviter: RestClient, role = "editor", email = `${newId()}@example.com`) {
  const { status, body } = await inviter.rest("POST", "/invitations", { email, role });
  return { ...body, status, token: body.link?.split("/").at(-1) };
}

test("a new person joins with a password, unverified, and the link is then spent", async () => {
  const { owner, organizationId } = await createTeam();
  const { token, link, email } = await invite(owner, "Editor", " New@Example.com\r\n");
  expect([link, email]).toEqual([`${services.config.url}/invite/${token}`, "new@example.com"]);
  const kept = [await database.invitation.findMany(), await database.auditEvent.findMany()];
  expect(JSON.stringify([kept, await owner.rest("GET", "/invitations")])).not.toContain(token);
  await expect(invitations.acceptAsNewPerson(token, "short")).rejects.toThrow(/8 to/);

  await invitations.acceptAsNewPerson(token, PASSWORD);

  const user = await database.user.findUniqueOrThrow({ where: { email } });
  expect(user.emailVerified).toBe(false);
  expect((await members.find(user.id))?.caller).toMatchObject({ organizationId, role: "editor" });
  await expect(invitations.accept(token, user.id)).rejects.toThrow(SPENT);
  expect((await owner.rest("GET", "/audit-events?limit=2")).body.items).toMatchObject([
    { action: "member.joined", detail: `As editor, invited by ${OWNER.email}.` },
    { action: "invitation.created", target: { name: email } },
  ]);
});

test("an existing account accepts only as itself, and a link never sets its password", async () => {
  const { userId, name: email } = (await (await createTeam()).addMember("viewer")).caller;
  const { owner, organizationId } = await createTeam();
  const { token } = await invite(owner, "admin", email);

  await expect(invitations.acceptAsNewPerson(token, PASSWORD)).rejects.toThrow(/has an account/);
  await expect(invitations.accept(token, owner.caller.userId)).rejects.toThrow(/is for viewer-/);
  expect(await members.find(userId, organizationId)).toBeUndefined();
  await invitations.accept(token, userId);

  expect((await members.find(userId, organizationId))?.caller.role).toBe("admin");
  expect(await database.user.findUnique({ where: { email } })).toMatchObject({
    passwordHash: null,
  });
});

test("of acceptances that race, one wins", async () => {
  const { caller } = await (await createTeam()).addMember("viewer");
  const { owner } = await createTeam();
  const [known, fresh] = [await invite(owner, "editor", caller.name), await invite(owner)];

  for (const accept of [
    () => invitations.accept(known.token, caller.userId),
    () => invitations.acceptAsNewPerson(fresh.token, PASSWORD),
  ]) {
    const outcomes = [1, 2, 3].map(() =>
      accept().then(
        () => "won",
        (error) => error.code,
      ),
    );
    expect((await Promise.all(outcomes)).toSorted()).toEqual(["not_found", "not_found", "won"]);
  }
});

test("a link that expired, was revoked or was replaced lets nobody in", async () => {
  const { owner } = await createTeam();
  const [expired, revoked, replaced] = [
    await invite(owner),
    await invite(owner),
    await invite(owner),
  ];
  expect(Math.round((Date.parse(expired.expiresAt) - Date.now()) / 86_400_000)).toBe(7);
  await database.invitation.update({ where: { id: expired.id }, data: { expiresAt: new Date() } });
  await owner.rest("DELETE", `/invitations/${revoked.id}`);
  const replacement = await invite(owner, "viewer", replaced.email);
  const accounts = await database.user.count();

  for (const token of [expired.token, revoked.token, replaced.token, "", "\0"]) {
    await expect(invitations.acceptAsNewPerson(token, PASSWORD)).rejects.toThrow(SPENT);
  }
  expect(await database.user.count()).toBe(accounts);
  expect(await invitations.find(replacement.token)).toMatchObject({ role: "viewer" });
});

test("an admin can neither make, replace nor revoke an invitation as owner", async () => {
  const { owner, addMember } = await createTeam();
  const admin = await addMember("admin");
  const { id, email } = await invite(owner, "owner");

  expect((await invite(admin, "owner")).status).toBe(403);
  expect((await invite(admin, "viewer", email)).status).toBe(403);
  expect((await admin.rest("DELETE", `/invitations/${id}`)).status).toBe(403);
  expect((await (await createTeam()).owner.rest("DELETE", `/invitations/${id}`)).status).toBe(404);
  expect((await admin.rest("GET", "/invitations")).body.items).toMatchObject([{ id }]);
});

test("lowering the inviter's role ends the invitations that they could no longer make", async () => {
  const { owner, addMember } = await createTeam();
  const inviter = await addMember("owner");
  const [asOwner, asAdmin] = [await invite(inviter, "owner"), await invite(inviter, "admin")];
  const pending = async () => (await owner.rest("GET", "/invitations")).body.items;

  await owner.rest("PATCH", `/members/${inviter.caller.id}`, { role: "admin" });
  expect(await pending()).toMatchObject([{ id: asAdmin.id }]);
  await expect(invitations.acceptAsNewPerson(asOwner.token, PASSWORD)).rejects.toThrow(SPENT);

  await owner.rest("PATCH", `/members/${inviter.caller.id}`, { role: "editor" });
  expect(await pending()).toEqual([]);
});

test("the inviter's role is checked again when the link is used", async () => {
  const inviter = await (await createTeam()).addMember("owner");
  const { token } = await invite(inviter, "owner");
  const { userId } = inviter.caller;
  await database.membership.updateMany({ where: { userId }, data: { role: "admin" } });
  await expect(invitations.acceptAsNewPerson(token, PASSWORD)).rejects.toThrow(SPENT);
});

test.each([
  [{ access: "full" as const }, 201],
  [{ access: "ask" as const }, 403],
  [{ providers: ["slack"] }, 403],
])("an admin key with %j that invites gets %i", async (limits, status) => {
  const agent = await (await createTeam()).createAgent({ scopes: ["admin"], ...limits });
  expect((await invite(agent)).status).toBe(status);
});

test.each([
  [OWNER.email.toUpperCase(), /is already a member/],
  ["editor", /Give one email address/],
  ["a@example.com, b@example.com", /Give one email address/],
  ["<a@example.com>", /Give one email address/],
  ["a\0@example.com", /Give one email address/],
  ["a@example.com\u200b", /Give one email address/],
])("inviting %j is refused", async (email, message) => {
  const { status, detail } = await invite((await createTeam()).owner, "editor", email);
  expect([status, detail]).toEqual([400, expect.stringMatching(message)]);
});
