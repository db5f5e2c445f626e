import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startPatchbay } from "@/testing/patchbay";
import { scratchFolder } from "@/testing/storage";

const HOST = "mail.example.com";
const LOGIN = { user: "robot@example.com", password: "s3cret-Passw0rd" };
const EMAIL = { to: ["sales@example.com"], subject: "Hi", body: "Hello" };

const cwd = await scratchFolder();
const request = `req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=${HOST}`;
execFileSync("openssl", request.split(" "), { cwd, stdio: "ignore" });
const [key, cert] = ["key", "cert"].map((name) => readFileSync(path.join(cwd, name), "utf8"));

const resolver = async () => [{ address: "127.0.0.1", family: 4 }];
const env = { PATCHBAY_ALLOWED_PRIVATE_HOSTS: `${HOST},other.example.com` };
const patchbay = await startPatchbay({ resolver, env });

const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/** A mail server, and a team whose credential names it. */
async function setUp(options = {}, credential = {}, app = patchbay) {
  const seen = { sockets: [], logins: [], emails: [] };
  const server = new SMTPServer({
    key,
    cert,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      seen.logins.push({ username, secure });
      done(password === LOGIN.password ? null : refusal(535, `${password} is wrong`), { user: 1 });
    },
    async onData(stream, { envelope }, done) {
      const [from, ...to] = [envelope.mailFrom, ...envelope.rcptTo].map(({ address }) => address);
      seen.emails.push({ from, to, raw: await buffer(stream) });
      if (options.afterData) options.afterData(done, seen);
      else done(null, "Queued as 42");
    },
    ...options,
  }).on("error", () => {});
  server.server.on("connection", (socket) => seen.sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());

  const { admin, owner } = await app.createTeam();
  const fields = { host: HOST, port: server.server.address().port, caCertificate: cert, ...LOGIN };
  const { id } = await admin.addCredential("smtp_api", { ...fields, ...credential });
  const { files } = app.services;
  return {
    seen,
    send: (changes = {}) => admin.call("smtp_send_email", { ...EMAIL, ...changes }),
    testCredential: async () => (await admin.rest("POST", `/credentials/${id}/test`)).body,
    addFile: async (name, content) =>
      files.describe(await files.save(owner, { name, content }), owner.caller).file,
  };
}

describe("sending", () => {
  test("everything arrives intact, and Bcc only in the envelope", async () => {
    const { send, seen, addFile } = await setUp();
    const bytes = randomBytes(300_000);
    const { items } = await send({
      to: ["Büro, Köln <sales@example.com>"],
      cc: ["support@example.com", "SALES@example.com"],
      bcc: ["audit@example.com"],
      subject: "Grüße 你好 🎉",
      body: "One\r.\r\nMAIL FROM:<x@example.com>\n.\nTwo ü",
      attachments: [await addFile("Übersicht 报告.pdf", bytes)],
    });

    const accepted = ["sales@example.com", "support@example.com", "audit@example.com"];
    expect(seen.emails).toMatchObject([{ from: LOGIN.user, to: accepted }]);
    expect(String(seen.emails[0].raw)).not.toContain("audit@");
    const email = await PostalMime.parse(seen.emails[0].raw);
    expect(email).toMatchObject({
      to: [{ name: "Büro, Köln", address: "sales@example.com" }],
      subject: "Grüße 你好 🎉",
      attachments: [{ filename: "Übersicht 报告.pdf", mimeType: "application/pdf" }],
    });
    expect(email.text.trim()).toBe("One\n.\nMAIL FROM:<x@example.com>\n.\nTwo ü");
    expect(bytes.equals(Buffer.from(email.attachments[0].content))).toBe(true);
    expect(items).toEqual([
      { messageId: email.messageId, accepted, response: "250 Queued as 42." },
    ]);
  });

  test("the sender is the call's, or else the credential's", async () => {
    const { send, seen } = await setUp({}, { from: "News <news@example.com>" });
    await send();
    await send({ from: "billing@example.com" });
    expect(seen.emails.map(({ from }) => from)).toEqual([
      "news@example.com",
      "billing@example.com",
    ]);
  });

  test.each([
    [{ subject: "Hi\r\nBcc: x@example.com" }, "must be one line"],
    [{ to: ["a@example.com, b@example.com"] }, "not one email address"],
    [{ attachments: ["notes.txt"] }, "attachments"],
    [{ attachments: [{ path: "notes.txt" }] }, "attachments"],
    [{}, 'Give "from"'],
  ])("refuses %j before it connects", async (changes, message) => {
    const { send, seen } = await setUp({}, { user: "robot" });
    expect((await send(changes)).error).toMatch(new RegExp(`^invalid_arguments: .*${message}`));
    expect(seen.sockets).toEqual([]);
  });
});

describe("what became of an email", () => {
  const onRcptTo = ({ address }, _session, done) =>
    done(address.startsWith("gone") ? refusal(550, "No such user") : null);

  test("recipients that were refused are listed beside the others", async () => {
    const { send } = await setUp({ onRcptTo });
    expect((await send({ cc: ["gone@example.com"] })).items).toMatchObject([
      {
        accepted: EMAIL.to,
        refused: [{ address: "gone@example.com", reason: "550 No such user." }],
      },
    ]);
    expect((await send({ to: ["gone@example.com"] })).error).toMatch(
      /^upstream_error: .*refused every recipient: gone@example.com: 550 No such user/,
    );
  });

  const hangUp = ({ sockets }) => sockets[0].destroy();

  test.each([
    ["refuses it", (done) => done(refusal(554, "Spam")), /^upstream_error: .*the email: 554 Spam/],
    ["defers it", (done) => done(refusal(451, "Busy")), /^upstream_error: .*try again later/],
    ["finds it too large", (done) => done(refusal(552, "Size exceeded")), /^too_large: /],
    ["hangs up", (_done, seen) => hangUp(seen), /^outcome_unknown: /],
  ])("a server that has it all and %s", async (_behaviour, afterData, error) => {
    const { send, seen } = await setUp({ afterData });
    expect((await send()).error).toMatch(error);
    expect(seen.emails).toHaveLength(1);
  });

  test("a connection lost before the data is a plain failure", async () => {
    const { send, seen } = await setUp({ onMailFrom: () => hangUp(seen) });
    expect((await send()).error).toMatch(/^upstream_error: The connection to mail.example.com/);
  });

  test("the deadline closes the connection, and the outcome is unknown", async () => {
    const hasty = await startPatchbay({
      resolver,
      env: { ...env, PATCHBAY_CALL_TIMEOUT_SECONDS: "2" },
    });
    const { send, seen } = await setUp({ afterData() {} }, {}, hasty);
    expect((await send()).error).toMatch(/^outcome_unknown: .*did not finish/);
    await vi.waitFor(() => expect(seen.sockets[0].destroyed).toBe(true));
  });
});

describe("connecting", () => {
  const NO_TLS = { disabledCommands: ["STARTTLS"] };

  test.each([
    ["auto", {}, {}, true],
    ["implicit", { secure: true }, {}, true],
    ["off", NO_TLS, { caCertificate: "" }, false],
  ])("the credential's test signs in with tls %s", async (tls, options, credential, secure) => {
    const { testCredential, seen } = await setUp(options, { tls, ...credential });
    expect(await testCredential()).toMatchObject({ account: `${LOGIN.user} on ${HOST}` });
    expect(seen).toMatchObject({ logins: [{ username: LOGIN.user, secure }], emails: [] });
  });

  test.each([
    ["has no TLS", NO_TLS, {}, /^credential_invalid: .*does not offer TLS/],
    ["signed its own certificate", {}, { caCertificate: "" }, /^credential_invalid: .*self-signed/],
    [
      "has another name",
      { secure: true },
      { host: "other.example.com", tls: "implicit" },
      /^credential_invalid: .*does not match/,
    ],
    ["expects STARTTLS", {}, { tls: "implicit" }, /^upstream_error: .*"port" and "tls"/s],
  ])("a server that %s gets no password", async (_fault, options, credential, error) => {
    const { send, seen } = await setUp(options, credential);
    expect((await send()).error).toMatch(error);
    expect(seen.logins).toEqual([]);
  });

  test.each(["127.0.0.1", "unlisted.example.com"])("does not connect to %s", async (host) => {
    const { send, seen } = await setUp({}, { host });
    expect((await send()).error).toMatch(/^forbidden: .*ALLOWED_PRIVATE_HOSTS=/);
    expect(seen.sockets).toEqual([]);
  });

  test("a wrong password is named as the fault, and not repeated", async () => {
    const { error } = await (await setUp({}, { password: "0utdated-Passw0rd" })).send();
    expect(error).toMatch(/^credential_invalid: .*refused the sign-in: 535/);
    expect(error).not.toContain("0utdated");
  });

  test.each([
    [{ host: "smtp://robot:pass@mail.example.com" }, "not a connection URL"],
    [{ password: undefined }, "or neither"],
    [{ from: "robot" }, "not one email address"],
    [{ tls: "off" }, "has no effect"],
  ])("refuses to save %j", async (credential, message) => {
    await expect(setUp({}, credential)).rejects.toThrow(message);
  });
});
