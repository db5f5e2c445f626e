import { build, node } from "./steps.js";

await build();
const { installChromium, PLAYWRIGHT } = await import("./chromium.js");
installChromium();

node(["node_modules/vitest/vitest.mjs", "run", "--project", "source", "--project", "built"]);
node([PLAYWRIGHT, "test"]);
