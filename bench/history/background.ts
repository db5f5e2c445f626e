import { request } from "undici";
import { applyLoad, type Figures, percentile } from "@/bench/load";
import { residentMb } from "@/bench/memory";
import { megabytes, printTable } from "@/bench/report";
import type { Patchbay, Server } from "@/bench/servers";
import { HEADLINE, type Workload } from "@/bench/workloads";
import { startServer } from "@/testing/built-server";
import { DAY_MS, type Seeded } from "./seed";

const TOOL_CALL = HEADLINE[0] as Workload;
const WARM_UP = { connections: 4, seconds: 3 };
const IDLE_SECONDS = 5;
const MAX_PRUNING_SECONDS = 20;
const LINE_FEED = 10;

/** One second of tool calls, and the server's memory after it. */
type Sample = Figures & { memoryMb: number };

/** Prints the latency of tool calls, and memory, with and without long work beside them. */
export async function compareBackgroundWork(seeded: Seeded): Promise<void> {
  await applyLoad(seeded.server, TOOL_CALL, WARM_UP);
  const idle = await sampleWhile(seeded.server, (seconds) => seconds < IDLE_SECONDS);
  printTable(
    ["Beside tool calls", "Rows/s", "p50 ms", "Worst p99 ms", "Memory at first", "Halfway", "Most"],
    [["Nothing", "", ...cellsOf(idle)], await duringExport(seeded), await duringPruning(seeded)],
  );
}

async function duringExport(seeded: Seeded): Promise<string[]> {
  let isDone = false;
  const [rate, samples] = await Promise.all([
    exportAll(seeded).finally(() => {
      isDone = true;
    }),
    sampleWhile(seeded.server, () => !isDone),
  ]);
  return ["A full CSV export", rate.toFixed(0), ...cellsOf(samples)];
}

/** Answers with the rows a second. No seeded cell holds a line break, so lines are rows. */
async function exportAll({ server, rows, end }: Seeded): Promise<number> {
  const startedAt = performance.now();
  const url = `${server.url}/api/v1/executions/export?to=${new Date(end).toISOString()}`;
  const { body } = await request(url, { headers: server.headers });
  let lines = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
  }
  if (lines - 1 !== rows) throw new Error(`The export has ${lines - 1} rows of ${rows}.`);
  return rows / ((performance.now() - startedAt) / 1000);
}

/** A server prunes when it starts, so this one is started again, keeping one day. */
async function duringPruning({ server, end }: Seeded): Promise<string[]> {
  server.process.kill("SIGTERM");
  await server.exited;
  const rowsAtStart = await server.countHistory();
  const settings = { ...server.settings, PATCHBAY_HISTORY_DAYS: "1" };
  const pruning: Patchbay = { ...server, ...(await startServer(settings)), toolCalls: 0 };
  const startedAt = performance.now();
  await applyLoad(pruning, TOOL_CALL, WARM_UP);

  const expired = `/executions?limit=1&to=${new Date(end - DAY_MS).toISOString()}`;
  const hasExpired = async (): Promise<boolean> =>
    (await pruning.admin.rest("GET", expired)).body.items.length > 0;
  const samples = await sampleWhile(
    pruning,
    (seconds) => seconds < MAX_PRUNING_SECONDS && hasExpired(),
  );
  const elapsedSeconds = (performance.now() - startedAt) / 1000;
  pruning.process.kill("SIGTERM");
  await pruning.exited;

  const deleted = rowsAtStart + pruning.toolCalls - (await server.countHistory());
  if (deleted <= 0 || samples.length === 0) throw new Error("No pruning was under way to measure.");
  return ["Pruning", (deleted / elapsedSeconds).toFixed(0), ...cellsOf(samples)];
}

async function sampleWhile(
  server: Server,
  goesOn: (seconds: number) => boolean | Promise<boolean>,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  while (await goesOn(samples.length)) {
    const figures = await applyLoad(server, TOOL_CALL, { connections: 1, seconds: 1 });
    samples.push({ ...figures, memoryMb: residentMb(server) });
  }
  return samples;
}

function cellsOf(samples: Sample[]): string[] {
  const of = (figure: keyof Sample): number[] => samples.map((sample) => sample[figure]);
  const memory = of("memoryMb");
  const readings = [memory[0], memory[Math.floor(memory.length / 2)], Math.max(...memory)];
  return [
    percentile(of("p50Ms"), 50).toFixed(2),
    Math.max(...of("p99Ms")).toFixed(2),
    ...readings.map((reading) => megabytes(Number(reading))),
  ];
}
