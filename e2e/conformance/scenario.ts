import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { scratchFolder } from "@/testing/storage";

const SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js";

interface Check {
  id: string;
  status: string;
}

interface Score {
  exitCode: number | null;
  /** How many of the scenario's own checks passed. */
  passed: number;
  output: string;
}

export async function runScenario(url: string, scenario: string, revision: string): Promise<Score> {
  const folder = await scratchFolder();
  const suite = spawn(process.env.CONFORMANCE_NODE ?? process.execPath, [
    SUITE,
    "server",
    `--url=${url}`,
    `--scenario=${scenario}`,
    `--spec-version=${revision}`,
    "--expected-failures=e2e/conformance/expected-failures.yml",
    `--output-dir=${folder}`,
  ]);
  const [[exitCode], stdout, stderr] = await Promise.all([
    once(suite, "close"),
    text(suite.stdout),
    text(suite.stderr),
  ]);

  // The suite adds its wire-schema checks to every scenario, even one that tested nothing.
  const passed = (await readChecks(folder)).filter(
    ({ id, status }) => status === "SUCCESS" && !id.startsWith("wire-schema-"),
  );
  return { exitCode, passed: passed.length, output: stdout + stderr };
}

async function readChecks(folder: string): Promise<Check[]> {
  const files = await readdir(folder, { recursive: true });
  const file = files.find((name) => path.basename(name) === "checks.json");
  return file ? JSON.parse(await readFile(path.join(folder, file), "utf8")) : [];
}
