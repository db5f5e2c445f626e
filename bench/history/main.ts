import { Command } from "commander";
import { printMachine } from "@/bench/report";
import { startFakeSlack, startPatchbay } from "@/bench/servers";
import { runCleanups } from "@/testing/cleanup";
import { compareBackgroundWork } from "./background";
import { compareReads } from "./reads";
import { seedHistory } from "./seed";

const SMALL_ROWS = 10_000;
const FULL = { rows: 1_000_000, schedule: { warmUpSeconds: 0.5, rounds: 5, seconds: 0.3 } };
const SHORT = { rows: 100_000, schedule: { warmUpSeconds: 0.1, rounds: 1, seconds: 0.2 } };

async function run({ rows, schedule }: typeof FULL): Promise<void> {
  const slack = await startFakeSlack();
  printMachine();
  const small = await seedHistory(await startPatchbay(slack, false), SMALL_ROWS);
  const large = await seedHistory(await startPatchbay(slack, false), rows);
  await compareReads(small, large, schedule);
  await compareBackgroundWork(large);
}

const { short } = new Command("npm run bench:history --")
  .option("--short", "100,000 rows and one brief round, to see that it works", false)
  .parse()
  .opts<{ short: boolean }>();

process.once("SIGINT", () => runCleanups().then(() => process.exit(130)));
await run(short ? SHORT : FULL).finally(runCleanups);
