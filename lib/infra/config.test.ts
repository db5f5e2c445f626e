import { homedir } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "./config";
import { StartupError } from "./errors";

const KEY = Buffer.alloc(32, 0xfb);

function problems(env) {
  try {
    readConfig(env);
  } catch (error) {
    if (error instanceof StartupError) return error.message;
    throw error;
  }
  return expect.unreachable("The settings were accepted");
}

test("with nothing set, Patchbay listens on loopback and reaches no private host", () => {
  expect(readConfig({})).toMatchObject({
    port: 3000,
    host: "127.0.0.1",
    url: "http://localhost:3000",
    dataDir: path.join(homedir(), ".patchbay"),
    secretKey: undefined,
    databaseUrl: undefined,
    maxConcurrentCalls: 16,
    callsPerMinute: 600,
    allowedPrivateHosts: [],
    upstreams: new Map(),
  });
});

test("a blank setting is an unset one", () => {
  expect(readConfig({ PORT: "", DATABASE_URL: " \r\n" })).toEqual(readConfig({}));
});

test.each([
  ["PORT", "\uFEFF 8080\r\n", { port: 8080, url: "http://localhost:8080" }],
  ["PORT", "80", { url: "http://localhost" }],
  ["PATCHBAY_HOST", "::", { host: "::" }],
  ["PATCHBAY_URL", "HTTPS://Example.COM:443/", { url: "https://example.com" }],
  ["PATCHBAY_DATA_DIR", "~/data ", { dataDir: path.join(homedir(), "data") }],
  ["PATCHBAY_DATA_DIR", "~data", { dataDir: path.resolve("~data") }],
  ["PATCHBAY_SECRET_KEY", `${KEY.toString("base64")}\n`, { secretKey: KEY }],
  ["PATCHBAY_SECRET_KEY", KEY.toString("base64url"), { secretKey: KEY }],
  ["DATABASE_URL", " postgresql://db/app", { databaseUrl: "postgresql://db/app" }],
  ["REDIS_URL", "Rediss://:a%2Fb@kv/2?family=6", { redisUrl: "rediss://:a%2Fb@kv/2?family=6" }],
  ["PATCHBAY_CALL_TIMEOUT_SECONDS", "2", { callTimeoutMs: 2000 }],
  ["PATCHBAY_LOG_LEVEL", "WARN", { logLevel: "warn" }],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "DB.lan., wiki,", { allowedPrivateHosts: ["db.lan", "wiki"] }],
  [
    "PATCHBAY_ALLOWED_ORIGINS",
    "https://App.example.com/ example.com:8443",
    { allowedOrigins: ["app.example.com", "example.com"] },
  ],
  [
    "PATCHBAY_UPSTREAMS",
    '\uFEFF{"https://Example.com/": "http://127.0.0.1:4010"}',
    { upstreams: new Map([["https://example.com", "http://127.0.0.1:4010"]]) },
  ],
])("%s=%j is read", (name, text, expected) => {
  expect(readConfig({ [name]: text })).toMatchObject(expected);
});

test.each([
  ["PORT", "65536", "from 1 to 65535"],
  ["PORT", "0x50", "whole number"],
  ["PATCHBAY_HOST", "localhost:3000", "such as 127.0.0.1"],
  ["PATCHBAY_URL", "example.com", "such as https://example.com"],
  ["PATCHBAY_URL", "https://example.com/patchbay", "no path"],
  ["PATCHBAY_SECRET_KEY", KEY.toString("hex"), "32 bytes in base64"],
  ["DATABASE_URL", "file:./dev.db", "unset for SQLite"],
  ["REDIS_URL", "kv:6379", "expected redis://"],
  ["REDIS_URL", "redis://:a#b@kv", "Percent-encode"],
  ["REDIS_URL", "redis://:100%@kv", "Percent-encode"],
  ["REDIS_URL", "redis://kv/patchbay", "a database's number"],
  ["REDIS_URL", "redis://kv?ssl=true", "start with rediss://"],
  ["PATCHBAY_MAX_CONCURRENT_CALLS", "0", "whole number"],
  ["PATCHBAY_CALLS_PER_MINUTE", "1,000", "whole number"],
  ["PATCHBAY_CALL_TIMEOUT_SECONDS", "45s", "whole number"],
  ["PATCHBAY_HISTORY_DAYS", "-1", "whole number"],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "wiki,db:5432", "in entry 2"],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "*.lan", "wildcard"],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "192.168/16", "such as 10.0.0.0/8"],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "10.0.0.0/33", "such as 10.0.0.0/8"],
  ["PATCHBAY_ALLOWED_ORIGINS", "*.example.com", "wildcard"],
  ["PATCHBAY_UPSTREAMS", "[]", "JSON object"],
  ["PATCHBAY_UPSTREAMS", '{"https://example.com": 4010}', "expected an address"],
  ["PATCHBAY_LOG_LEVEL", "loud", "debug, info, warn, error, silent"],
])("%s=%s is refused by name", (name, text, cause) => {
  expect(problems({ [name]: text })).toMatch(new RegExp(`^${name}: .*${cause}`));
});

test("every wrong setting is reported at once", () => {
  expect(problems({ PORT: "a", DATABASE_URL: "b" })).toMatch(/^PORT: .*\nDATABASE_URL: .*$/);
});

test.each([
  ["PATCHBAY_SECRET_KEY", "hunter2"],
  ["DATABASE_URL", "mysql://app:hunter2@db/app"],
  ["REDIS_URL", "redis://app:1/hunter2@kv"],
  ["PATCHBAY_URL", "https://app:hunter2@example.com"],
  ["PATCHBAY_ALLOWED_PRIVATE_HOSTS", "postgres://app:hunter2@db/app"],
  ["PATCHBAY_ALLOWED_ORIGINS", "https://app:hunter2@example.com"],
  ["PATCHBAY_UPSTREAMS", '{"https://example.com": "https://app:hunter2@gateway"}'],
  ["PATCHBAY_UPSTREAMS", "hunter2"],
])("the error for %s=%s does not print the secret", (name, text) => {
  expect(problems({ [name]: text })).not.toContain("hunter2");
});
