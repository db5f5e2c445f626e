import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const shared = { setupFiles: ["testing/setup.ts"], testTimeout: 30_000, hookTimeout: 60_000 };

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)).slice(0, -1) } },
  test: {
    projects: [
      {
        extends: true,
        test: { ...shared, name: "source", include: ["{lib,providers}/**/*.test.ts"] },
      },
      {
        extends: true,
        test: { ...shared, name: "built", include: ["e2e/server/*.test.ts"] },
      },
    ],
  },
});
