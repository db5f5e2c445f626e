import fc from "fast-check";
import { afterAll } from "vitest";
import { runCleanups } from "./cleanup";

fc.configureGlobal({ seed: 20_270_102, numRuns: 200 });

afterAll(runCleanups);
