import { describe, expect, test } from "vitest";
import { newId } from "@/lib/infra/ids";
import { OWNER } from "@/testing/owner";
import { startPatchbay } from "@/testing/patchbay";

const patchbay = await startPatchbay();
const { accounts, identities, database } = patchbay.services;
const team = await patchbay.createTeam();
const ownerId = team.owner.caller.userId;
const ISSUER = "https://id.example.com";

const newEmail = () => `${newId()}@example.com`;
const claim = (...verifiedEmails) => ({ issuer: ISSUER, subject: newId(), verifiedEmails });

function invite(email, { lastsMs = 60_000, invitedById = ownerId } = {}) {
  const { organizationId } = team;
  const expiresAt = new Date(Date.now() + lastsMs);
  return database.invitation.create({
    data: {
      id: newId(),
      hash: newId(),
      organizationId,
      invitedById,
      email,
      role: "editor",
      expiresAt,
    },
  });
}

/** An account as an invitation's link makes it: with a password, and nobody's word for its address. */
async function joinByLink() {
  const email = newEmail();
  const person = await team.addMember("admin", email);
  await accounts.changePassword({ userId: person.caller.userId, version: 0 }, "", OWNER.password);
  const session = await accounts.signIn(email, OWNER.password);
  return { email, session, userId: session.userId, agent: await person.createAgent() };
}

describe("signing in", () => {
  test("opens the account that has any of the verified addresses, and keeps its password", async () => {
    const session = await accounts.signIn(OWNER.email, OWNER.password);

    expect(await identities.signIn(claim(newEmail(), OWNER.email))).toEqual(session);
    expect(await accounts.signIn(OWNER.email, OWNER.password)).toEqual(session);
  });

  test("goes by issuer and subject from then on, whatever the address has become", async () => {
    const first = claim(OWNER.email);
    const other = await joinByLink();
    await identities.signIn(first);

    for (const verifiedEmails of [[], [other.email]]) {
      expect(await identities.signIn({ ...first, verifiedEmails })).toMatchObject({
        userId: ownerId,
      });
    }
    expect(await accounts.isCurrent(other.session)).toBe(true);
    expect(
      await identities.signIn({
        ...first,
        issuer: "https://other.example.com",
        verifiedEmails: [],
      }),
    ).toEqual({ refusal: "unverified_email" });
  });

  test("makes an account for an invited address, but no membership", async () => {
    const email = newEmail();
    await invite(email);

    const outcome = await identities.signIn(claim(newEmail(), email));

    const user = await database.user.findUnique({
      where: { email },
      include: { memberships: true },
    });
    expect(user).toMatchObject({ emailVerified: true, passwordHash: null, memberships: [] });
    expect(outcome).toEqual({ userId: user?.id, version: 0 });
  });

  test("makes none without an invitation, or with an expired one", async () => {
    const [stranger, late] = [newEmail(), newEmail()];
    await invite(late, { lastsMs: -1 });

    for (const email of [stranger, late]) {
      expect(await identities.signIn(claim(email))).toEqual({ refusal: "not_invited" });
      expect(await accounts.exists(email)).toBe(false);
    }
  });

  test("prefers a verified account to one that an inviter could have made", async () => {
    const { email } = await joinByLink();

    expect(await identities.signIn(claim(email, OWNER.email))).toMatchObject({ userId: ownerId });
  });

  test("ends every earlier way into an account whose address nobody had vouched for", async () => {
    const { email, userId, session, agent } = await joinByLink();
    const { id } = await invite(newEmail(), { invitedById: userId });
    await agent.call("system_current_time");

    const outcome = await identities.signIn(claim(email));

    expect(outcome).toEqual({ userId, version: session.version + 1, wasReclaimed: true });
    expect(await accounts.isCurrent(session)).toBe(false);
    await expect(accounts.signIn(email, OWNER.password)).rejects.toThrow(/do not match/);
    expect((await agent.rest("GET", "/credentials")).status).toBe(401);
    expect((await team.admin.rest("GET", "/credentials")).status).toBe(200);
    expect(await database.invitation.count({ where: { id } })).toBe(0);
    expect(
      await database.auditEvent.count({ where: { targetId: userId, action: "member.verified" } }),
    ).toBe(1);
    expect(await identities.signIn(claim(email))).toEqual({ userId, version: session.version + 1 });
  });
});

describe("linking", () => {
  test("verifies the address and ends nothing", async () => {
    const { email, userId, session, agent } = await joinByLink();

    expect(await identities.link(userId, claim(newEmail(), email))).toEqual(session);

    expect(await accounts.describe(userId)).toMatchObject({
      emailVerified: true,
      hasPassword: true,
      identities: [{ issuer: ISSUER }],
    });
    expect((await agent.call("system_current_time")).items).toHaveLength(1);
  });

  test("needs the provider to vouch for the account's own address", async () => {
    const { userId } = await joinByLink();

    expect(await identities.link(userId, claim())).toEqual({ refusal: "unverified_email" });
    expect(await identities.link(userId, claim(newEmail()))).toEqual({ refusal: "other_email" });
    expect(await accounts.describe(userId)).toMatchObject({ emailVerified: false, identities: [] });
  });

  test("never moves an identity from another account", async () => {
    const { email, userId } = await joinByLink();
    const owners = claim(OWNER.email, email);
    await identities.signIn(owners);

    expect(await identities.link(userId, owners)).toEqual({ refusal: "linked_elsewhere" });
    expect(await identities.signIn(owners)).toMatchObject({ userId: ownerId });
  });
});

describe("unlinking", () => {
  test("ends the sessions, and refuses the identity until its person links it again", async () => {
    const { email, userId, session } = await joinByLink();
    const own = claim(email);
    await identities.link(userId, own);

    await identities.unlink(userId, own);

    expect(await accounts.isCurrent(session)).toBe(false);
    expect((await accounts.describe(userId)).identities).toEqual([]);
    expect(await identities.signIn(own)).toEqual({ refusal: "unlinked" });
    await identities.link(userId, own);
    expect(await identities.signIn(own)).toMatchObject({ userId });
  });

  test("changes nothing for a person with no password, or for another's identity", async () => {
    const other = await joinByLink();
    const email = newEmail();
    const { id } = await database.user.create({ data: { id: newId(), email } });
    const own = claim(email);
    await identities.link(id, own);

    await expect(identities.unlink(id, own)).rejects.toThrow(/Set a password first/);
    await expect(identities.unlink(other.userId, own)).rejects.toThrow(/not linked/);

    expect(await identities.signIn(own)).toEqual({ userId: id, version: 0 });
    expect(await accounts.isCurrent(other.session)).toBe(true);
  });
});
