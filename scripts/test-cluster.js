import { build, filesUnder, node } from "./steps.js";

const SERVERS = {
  TEST_POSTGRES_URL: "a superuser's URL, such as postgres://postgres:password@127.0.0.1/postgres",
  TEST_REDIS_URL: "a Redis or Valkey, such as redis://127.0.0.1:6379",
  TEST_S3_URL: "an S3 server, such as http://key:secret@127.0.0.1:8333",
};

/** The tests that can depend on where Patchbay keeps and coordinates things. */
const INTEGRATION = ["e2e/cluster", "lib", "e2e/server", "providers/files"];
const INDEPENDENT = [
  "lib/nodes/",
  "lib/catalog/search/",
  "lib/imports/schema/",
  "lib/imports/openapi/read-",
  "lib/imports/openapi/write-",
  "lib/infra/coordination/",
  "lib/infra/outbound/",
  "e2e/server/description-reader.",
];

/** Vitest's `--exclude` does not reach projects, so each file is named. */
function integrationTests() {
  return INTEGRATION.flatMap(filesUnder).filter(
    (file) => file.endsWith(".test.ts") && !INDEPENDENT.some((start) => file.startsWith(start)),
  );
}

const missing = Object.entries(SERVERS).filter(([name]) => !process.env[name]?.trim());
if (missing.length > 0) {
  console.error("These tests need scratch servers. Set:");
  for (const [name, meaning] of missing) console.error(`  ${name} to ${meaning}`);
  process.exit(1);
}

await build();
const given = process.argv.slice(2);
const args = given.length > 0 ? given : integrationTests();
node(["node_modules/vitest/vitest.mjs", "run", ...args], { TEST_CLUSTER: "true" });
