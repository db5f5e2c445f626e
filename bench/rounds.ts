import { applyLoad, type Figures, percentile } from "./load";
import type { Server } from "./servers";
import type { Workload } from "./workloads";

export interface Trial {
  server: Server;
  workload: Workload;
  connections: number;
}

export interface Schedule {
  warmUpSeconds: number;
  rounds: number;
  seconds: number;
}

/** The medians over the rounds. `spread` is the range of calls a second, over their median. */
export type Measurement = Trial & Figures & { spread: number };

/** Runs each trial once a round, so that a slow minute on the machine falls on every server. */
export async function measure(trials: Trial[], schedule: Schedule): Promise<Measurement[]> {
  // One connection would warm up the same code, only more slowly.
  for (const { server, workload, connections } of trials) {
    if (connections === 1) continue;
    await applyLoad(server, workload, { connections, seconds: schedule.warmUpSeconds });
  }

  const results = trials.map((trial) => ({ trial, rounds: [] as Figures[] }));
  for (let round = 0; round < schedule.rounds; round++) {
    for (const { trial, rounds } of results) {
      const { server, workload, connections } = trial;
      rounds.push(await applyLoad(server, workload, { connections, seconds: schedule.seconds }));
    }
  }
  return results.map(({ trial, rounds }) => ({ ...trial, ...summarize(rounds) }));
}

function summarize(rounds: Figures[]): Figures & { spread: number } {
  const of = (figure: keyof Figures): number[] => rounds.map((round) => round[figure]);
  const rates = of("perSecond");
  const perSecond = percentile(rates, 50);
  return {
    perSecond,
    p50Ms: percentile(of("p50Ms"), 50),
    p99Ms: percentile(of("p99Ms"), 50),
    spread: (Math.max(...rates) - Math.min(...rates)) / perSecond,
  };
}
