import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  // As the bundler does.
  define: { SKILLPRESS_VERSION: JSON.stringify(manifest.version) },
  test: {
    include: ["test/**/*.test.ts", "packages/*/test/**/*.test.ts"],
    globalSetup: "test/support/cache-folder.ts",
    // The default leaves a core idle, which halves a two-core runner.
    maxWorkers: "100%",
    // Generous, since many tests run the built binary. Speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
