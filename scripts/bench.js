import { build, NEXT, node } from "./steps.js";

await build();
node([NEXT, "build", "bench/baseline"], { NODE_ENV: "production" });
node(["--import", "tsx", "bench/main.ts", ...process.argv.slice(2)]);
