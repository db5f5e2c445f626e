import { Command } from "commander";
import type { Schedule } from "./rounds";

const FULL = {
  idleSeconds: 5,
  headline: { warmUpSeconds: 4, rounds: 5, seconds: 2 },
  others: { warmUpSeconds: 1, rounds: 3, seconds: 1 },
};

const SHORT = {
  idleSeconds: 1,
  headline: { warmUpSeconds: 1.5, rounds: 1, seconds: 1 },
  others: { warmUpSeconds: 0.3, rounds: 1, seconds: 0.5 },
};

export interface Options {
  idleSeconds: number;
  headline: Schedule;
  others: Schedule;
  profile: boolean;
  only: string;
}

export function readOptions(): Options {
  const { short, profile, only } = new Command("npm run bench --")
    .option("--short", "one brief round, to see that it works", false)
    .option("--profile", "write a CPU profile of the Patchbay process", false)
    .option("--only <text>", "run only the rows whose first column holds this text", "")
    .parse()
    .opts<{ short: boolean; profile: boolean; only: string }>();
  return { ...(short ? SHORT : FULL), profile, only: only.trim().toLowerCase() };
}
