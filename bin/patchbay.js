#!/usr/bin/env node
import { existsSync } from "node:fs";

const cli = new URL("../dist/cli.js", import.meta.url);

if (!existsSync(cli)) {
  console.error("Patchbay is not built yet. Run `npm run build` first.");
  process.exit(1);
}
await import(cli.href);
