import { isIP } from "node:net";
import { homedir } from "node:os";
import path from "node:path";
import type { LevelWithSilent } from "pino";
import { describeError, StartupError } from "./errors";
import { type IdentityProvider, readIdentityProviders } from "./identity-providers";
import { parseTrustedProxy } from "./inbound/proxies";
import { isJsonObject, parseJson } from "./json";
import { type OAuthClient, readOperatorApps } from "./operator-apps";
import { type AllowedHost, parseAllowedHost } from "./outbound/address-guard";
import { parseRedisUrl } from "./redis/redis-url";
import { MIB } from "./sizes";
import { parseS3Url, type S3Location } from "./storage/s3-url";
import { metricsToken, readTracesUrl } from "./telemetry/settings";

export interface Config {
  port: number;
  host: string;
  /** The public origin, without a trailing slash. */
  url: string;
  dataDir: string;
  secretKey: Buffer | undefined;
  databaseUrl: string | undefined;
  redisUrl: string | undefined;
  s3: S3Location | undefined;
  maxConcurrentCalls: number;
  callsPerMinute: number;
  callTimeoutMs: number;
  historyDays: number;
  maxFileBytes: number;
  /** For each organization. */
  fileQuotaBytes: number;
  fileDays: number;
  allowedPrivateHosts: AllowedHost[];
  /** Host names of web pages that may call the MCP endpoints, beside the built-in ones. */
  allowedOrigins: string[];
  upstreams: ReadonlyMap<string, string>;
  identityProviders: IdentityProvider[];
  /** How long a refresh token still works after its first use. */
  refreshGraceMs: number;
  /** Whether the OAuth metadata promises `iss`, which is sent either way. */
  advertisesIss: boolean;
  /** By vendor. */
  operatorApps: ReadonlyMap<string, OAuthClient>;
  logLevel: LevelWithSilent;
  trustedProxies: string[];
  metricsToken: string | undefined;
  tracesUrl: string | undefined;
  /** How long a server that is asked to stop still takes requests. */
  shutdownDelayMs: number;
}

export type Environment = Record<string, string | undefined>;

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** Reads every setting, and reports all the wrong ones at once. */
export function readConfig(env: Environment): Config {
  const problems: string[] = [];

  function setting<T>(name: string, parse: (text: string) => T): T | undefined {
    const text = env[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      problems.push(`${name}: ${describeError(error)}`);
      return undefined;
    }
  }

  const port = setting("PORT", wholeNumberUpTo(65_535)) ?? 3000;
  const config: Config = {
    port,
    host: setting("PATCHBAY_HOST", listenHost) ?? "127.0.0.1",
    url: setting("PATCHBAY_URL", origin) ?? origin(`http://localhost:${port}`),
    dataDir: setting("PATCHBAY_DATA_DIR", folder) ?? folder("~/.patchbay"),
    secretKey: setting("PATCHBAY_SECRET_KEY", parseSecretKey),
    databaseUrl: setting("DATABASE_URL", postgresUrl),
    redisUrl: setting("REDIS_URL", parseRedisUrl),
    s3: setting("PATCHBAY_S3_URL", parseS3Url),
    maxConcurrentCalls: setting("PATCHBAY_MAX_CONCURRENT_CALLS", wholeNumberUpTo()) ?? 16,
    callsPerMinute: setting("PATCHBAY_CALLS_PER_MINUTE", wholeNumberUpTo()) ?? 600,
    callTimeoutMs: (setting("PATCHBAY_CALL_TIMEOUT_SECONDS", wholeNumberUpTo(3600)) ?? 45) * 1000,
    historyDays: setting("PATCHBAY_HISTORY_DAYS", wholeNumberUpTo(10_000)) ?? 30,
    maxFileBytes: (setting("PATCHBAY_MAX_FILE_MIB", wholeNumberUpTo()) ?? 1024) * MIB,
    fileQuotaBytes: (setting("PATCHBAY_FILE_QUOTA_MIB", wholeNumberUpTo()) ?? 10_240) * MIB,
    fileDays: setting("PATCHBAY_FILE_DAYS", wholeNumberUpTo(10_000)) ?? 7,
    allowedPrivateHosts: setting("PATCHBAY_ALLOWED_PRIVATE_HOSTS", listOf(parseAllowedHost)) ?? [],
    allowedOrigins: setting("PATCHBAY_ALLOWED_ORIGINS", listOf(hostName)) ?? [],
    upstreams: setting("PATCHBAY_UPSTREAMS", upstreams) ?? new Map(),
    identityProviders: readIdentityProviders(env, problems),
    refreshGraceMs:
      (setting("PATCHBAY_REFRESH_GRACE_SECONDS", wholeNumberUpTo(86_400)) ?? 60) * 1000,
    advertisesIss: setting("PATCHBAY_ADVERTISE_ISS", trueOrFalse) ?? true,
    operatorApps: readOperatorApps(env, problems),
    logLevel: setting("PATCHBAY_LOG_LEVEL", logLevel) ?? "info",
    trustedProxies: setting("PATCHBAY_TRUSTED_PROXIES", listOf(parseTrustedProxy)) ?? [],
    metricsToken: setting("PATCHBAY_METRICS_TOKEN", metricsToken),
    tracesUrl: readTracesUrl(setting),
    shutdownDelayMs:
      (setting("PATCHBAY_SHUTDOWN_DELAY_SECONDS", wholeNumberUpTo(300, 0)) ?? 0) * 1000,
  };
  if (problems.length > 0) throw new StartupError(problems.join("\n"));
  return config;
}

export function parseSecretKey(text: string): Buffer {
  if (!/^[\w+/-]{43}=?$/.test(text)) {
    throw new Error("expected 32 bytes in base64, as `openssl rand -base64 32` prints.");
  }
  return Buffer.from(text, "base64");
}

function wholeNumberUpTo(max = 1_000_000_000, min = 1): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    throw new Error(`expected a whole number from ${min} to ${max}, not "${text}".`);
  };
}

function trueOrFalse(text: string): boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  throw new Error(`expected true or false, not "${text}".`);
}

/** A wrong entry is named by its place: it could be a pasted URL with a password in it. */
function listOf<T>(parse: (entry: string) => T): (text: string) => T[] {
  return (text) =>
    (text.match(/[^\s,]+/g) ?? []).map((entry, index) => {
      try {
        return parse(entry);
      } catch (error) {
        throw new Error(`in entry ${index + 1}, ${describeError(error)}`);
      }
    });
}

function listenHost(text: string): string {
  if (isIP(text) || /^[\w.-]+$/.test(text)) return text;
  throw new Error(`expected an address such as 127.0.0.1 or 0.0.0.0, not "${text}".`);
}

function origin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Error("expected an address such as https://example.com, with no path.");
}

function hostName(text: string): string {
  if (text.includes("*")) throw new Error("expected one host name, not a wildcard.");
  return new URL(origin(text.includes("://") ? text : `https://${text}`)).hostname;
}

/** Shells expand `~`, but service files and container settings do not. */
function folder(text: string): string {
  return path.resolve(text.replace(/^~(?=$|[\\/])/, homedir()));
}

function postgresUrl(text: string): string {
  if (/^postgres(ql)?:\/\//i.test(text)) return text;
  throw new Error("expected postgres://user:password@host/database. Leave it unset for SQLite.");
}

function upstreams(text: string): Map<string, string> {
  const table = parseJson(text, "the value");
  if (!isJsonObject(table)) throw new Error("expected a JSON object from origin to origin.");
  return new Map(Object.entries(table).map(([from, to]) => [origin(from), origin(String(to))]));
}

function logLevel(text: string): LevelWithSilent {
  const level = LOG_LEVELS.find((name) => name === text.toLowerCase());
  if (level) return level;
  throw new Error(`expected one of ${LOG_LEVELS.join(", ")}, not "${text}".`);
}
