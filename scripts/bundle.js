import fs from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));

/**
 * Bundles the command line. One file starts faster and holds less memory than thousands.
 * @param {string} [outdir]
 * @param {import("esbuild").Plugin[]} [plugins]
 */
export async function bundleServer(outdir = "dist", plugins = []) {
  fs.rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: {
      cli: "lib/server/cli.ts",
      "description-reader": "lib/imports/openapi/reader-thread.ts",
      "markdown-lexer": "providers/jira/markdown-lexer.js",
    },
    outdir,
    plugins,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // The source stays in memory. Names are kept for stack traces, and lines short for crashes.
    minifyWhitespace: true,
    legalComments: "linked",
    lineLimit: 200,
    // An installed Patchbay has only its `dependencies`: native addons, and packages that load
    // their own files or go by their classes' names.
    external: [...Object.keys(dependencies), "pg-native"],
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: {
      js: `import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`,
    },
  });
}
