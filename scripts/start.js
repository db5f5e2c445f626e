import { build } from "./steps.js";

await build();

// The server takes over this process, so that npm's signals reach it.
process.argv.splice(2, 0, "start");
await import(new URL("../bin/patchbay.js", import.meta.url).href);
