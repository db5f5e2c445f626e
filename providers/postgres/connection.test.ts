import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { onCleanup } from "@/testing/cleanup";
import { freePort } from "@/testing/loopback";
import { startPatchbay } from "@/testing/patchbay";
import { TestDatabase } from "@/testing/postgres-fixture";
import { POSTGRES_URL, scratchFolder } from "@/testing/storage";
import { tlsPolicy } from "./socket";

const LOGIN = { host: "127.0.0.1", database: "shop", user: "reader", password: "s3cret-Pass" };
const selectOne = (agent) => agent.call("postgres_query", { sql: "SELECT 1 AS n" });

/** Calls `answer` with each socket that has sent its first message. */
async function listen(answer) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    socket.once("data", () => answer(socket));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onCleanup(() => server.close());
  return { port: server.address().port, sockets };
}

describe("without a database", async () => {
  const resolver = async () => [{ address: "127.0.0.1", family: 4 }];
  const env = { PATCHBAY_ALLOWED_PRIVATE_HOSTS: "allowed.example.com" };
  const patchbay = await startPatchbay({ resolver, env });

  async function errorFor(changes) {
    const { admin } = await patchbay.createTeam();
    await admin.addCredential("postgres_api", { ...LOGIN, ...changes });
    return (await selectOne(admin)).error;
  }

  test.each([
    [{ host: "postgres://reader:s3cret-Pass@db.example.com/shop" }, "not a connection URL"],
    [{ host: "/var/run/postgresql" }, "Unix socket"],
    [{ host: "db.example.com:5432" }, 'A port goes in "port"'],
    [{ user: "reader\0options" }, "NUL character"],
    [{ caCertificate: "ca.pem" }, "whole PEM file"],
  ])("refuses to save %j", async (changes, message) => {
    const { admin } = await patchbay.createTeam();
    const saving = admin.addCredential("postgres_api", { ...LOGIN, ...changes });
    await expect(saving).rejects.toThrow(message);
    await expect(saving).rejects.not.toThrow(LOGIN.password);
  });

  test.each(["127.0.0.1", "[::ffff:127.0.0.1]", "2130706433", "db.example.com"])(
    "does not connect to %s, which leads to loopback",
    async (host) => {
      const { port, sockets } = await listen((socket) => socket.end());
      expect(await errorFor({ host, port })).toMatch(/^forbidden: .*ALLOWED_PRIVATE_HOSTS=/);
      expect(sockets).toEqual([]);
    },
  );

  const gssapiRequest = Buffer.from("520000000800000007", "hex");
  const endlessMessage = Buffer.concat([Buffer.from("N\x7f\0\0\0"), Buffer.alloc(17 * 2 ** 20)]);
  test.each([
    ["has no TLS", "verify", "N", /^credential_invalid: .*does not offer TLS/],
    ["speaks HTTP", "auto", "HTTP/1.1 400\r\n\r\n", /^upstream_error: .*as PostgreSQL does/],
    ["hangs up", "auto", "", /^upstream_error: Could not connect/],
    ["asks for GSSAPI", "off", gssapiRequest, /^upstream_error: .*Unknown authentication/],
    ["sends without end", "off", endlessMessage, /^too_large: /],
  ])("explains a server that %s", async (_behaviour, tls, reply, message) => {
    const { port } = await listen((socket) => socket.end(reply));
    expect(await errorFor({ host: "allowed.example.com", port, tls })).toMatch(message);
  });

  test("explains a closed port", async () => {
    const error = await errorFor({ host: "allowed.example.com", port: await freePort() });
    expect(error).toMatch(/^upstream_error: Could not connect to allowed.*ECONNREFUSED/);
  });

  test.each([
    ["auto", "203.0.113.7", "verify"],
    ["auto", "2001:db8::1", "verify"],
    ["auto", "10.0.0.5", "offered"],
    ["auto", "::ffff:127.0.0.1", "offered"],
    ["off", "203.0.113.7", "off"],
  ])("the TLS choice %s means, for %s, %s", (tls, address, policy) => {
    expect(tlsPolicy({ ...LOGIN, port: 5432, tls }, address)).toBe(policy);
  });
});

describe.skipIf(!POSTGRES_URL)("with a database", () => {
  const db = new TestDatabase("");

  test("the credential test names the role and the database", async () => {
    const [{ id }] = (await db.agent.rest("GET", "/credentials")).body.items;
    const { body } = await db.agent.rest("POST", `/credentials/${id}/test`);
    expect(body).toEqual({ account: `${db.credential.user} on ${db.credential.database}` });
  });

  test.each([
    [{ password: "wrong-Passw0rd" }, /^credential_invalid: .*password authentication failed/],
    [{ database: "missing" }, /^credential_invalid: .*"missing" does not exist/],
  ])("refuses %j, though a good connection is idle", async (changes, message) => {
    await selectOne(db.agent);
    expect((await selectOne(await db.agentWith(changes))).error).toMatch(message);
  });

  test("takes nothing from Patchbay's environment", async () => {
    const [withoutPassword, complete] = [
      await db.agentWith({ password: undefined }),
      await db.agentWith({}),
    ];
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv("PGPASSWORD", db.url.password);
    vi.stubEnv("PGOPTIONS", "-c search_path=leaked");
    vi.stubEnv("PGSSLMODE", "verify-full");
    vi.stubEnv("PGSSLNEGOTIATION", "direct");
    vi.stubEnv("PGREPLICATION", "true");

    expect((await selectOne(withoutPassword)).error).toMatch(/^credential_invalid: .*has none/);
    expect(await complete.call("postgres_query", { sql: "SHOW search_path" })).toEqual({
      items: [{ search_path: '"$user", public' }],
    });
  });

  test("replaces an idle connection that the server ended", async () => {
    await selectOne(db.agent);
    await db.sessions("true", "pg_terminate_backend(pid)");
    await expect.poll(() => db.sessions("true")).toEqual([]);

    expect(await selectOne(db.agent)).toEqual({ items: [{ n: 1 }] });
  });

  test("keeps calls at once apart, and then only a few connections", async () => {
    const numbers = Array.from({ length: 10 }, (_, n) => n);
    const answers = await Promise.all(numbers.map((n) => db.query(`SELECT ${n} n, pg_sleep(0.5)`)));

    expect(answers.map(({ items }) => items[0].n)).toEqual(numbers);
    const pooled = () => db.sessions("true").then(({ length }) => length);
    await expect.poll(pooled).toBeLessThanOrEqual(4);
  });

  describe("behind TLS, with a certificate for db.example.com", () => {
    let cert: string;
    let port: number;

    beforeAll(async () => {
      const cwd = await scratchFolder();
      const request =
        "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=db.example.com";
      execFileSync("openssl", request.split(" "), { cwd, stdio: "ignore" });
      cert = readFileSync(path.join(cwd, "cert"), "utf8");
      const key = readFileSync(path.join(cwd, "key"));
      ({ port } = await listen((socket) => {
        socket.write("S");
        const encrypted = new TLSSocket(socket, { isServer: true, key, cert });
        pipeline(encrypted, connect(Number(db.url.port), db.url.hostname), encrypted, () => {});
      }));
    });

    test.each([
      ["auto", "db.example.com", false, /^connected/],
      ["unverified", "other.example.com", false, /^connected/],
      ["verify", "db.example.com", true, /^connected/],
      ["verify", "db.example.com", false, /^credential_invalid: .*self-signed/],
      ["auto", "other.example.com", true, /^credential_invalid: .*does not match/],
    ])("%s to %s (CA given: %s) gives %s", async (tls, host, hasCa, outcome) => {
      // As a one-line input leaves it.
      const caCertificate = hasCa ? cert.replaceAll("\n", " ") : "";
      const answer = await selectOne(await db.agentWith({ host, port, tls, caCertificate }));
      expect(answer.error ?? "connected").toMatch(outcome);
    });
  });
});
