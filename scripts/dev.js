import { spawn } from "node:child_process";
import { generate, NEXT } from "./steps.js";

await generate();

// Next reloads pages by itself. The services are made once, so a change to them restarts it.
const watch = ["--watch-path=lib", "--watch-path=providers", "--watch-preserve-output"];
const host = process.env.PATCHBAY_HOST || "127.0.0.1";
const server = spawn(process.execPath, [...watch, NEXT, "dev", "--hostname", host], {
  stdio: "inherit",
  // Work in progress never touches the data that `npm start` serves.
  env: { ...process.env, PATCHBAY_DATA_DIR: ".data", DATABASE_URL: "", PATCHBAY_SECRET_KEY: "" },
});

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill());
server.on("exit", (code) => process.exit(code ?? 0));
