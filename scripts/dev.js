import { spawn } from "node:child_process";
import { generate, NEXT } from "./steps.js";

/** Work in progress never touches the data that `npm start` serves. */
const OWN_DATA = {
  PATCHBAY_DATA_DIR: ".data",
  PATCHBAY_SECRET_KEY: "",
  DATABASE_URL: "",
  REDIS_URL: "",
  PATCHBAY_S3_URL: "",
};

await generate();

// Next reloads pages by itself. The services are made once, so a change to them restarts it.
const watch = ["--watch-path=lib", "--watch-path=providers", "--watch-preserve-output"];
const host = process.env.PATCHBAY_HOST || "127.0.0.1";
const server = spawn(process.execPath, [...watch, NEXT, "dev", "--hostname", host], {
  stdio: "inherit",
  env: { ...process.env, ...OWN_DATA },
});

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill());
server.on("exit", (code) => process.exit(code ?? 0));
