import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

const ALL = ["test/**/*.test.ts", "packages/*/test/**/*.test.ts"];

/** Start-up, signals and the cache between processes are what these test, so each command gets a process. */
const PROCESS = ["test/{bytecode,cli,incremental*,interrupted-*,large-builds,watch}.test.ts"];

/** These install the package, start servers, drive a browser, or work on much input. */
const SLOW = [
  "test/{bench,corpora,hosts,init,install,large-graphs,limits,pack-discovery,public-surface,readme}.test.ts",
  "test/{both-layouts,graph-adopt-corpora,imports,publish-install*,registry*,report*,split-corpora}.test.ts",
  "test/{convert,packed-index,packed-release}.test.ts",
  "packages/{compiler/test/invariants,model/test/tokens}.test.ts",
];

/** These replace a module, so they cannot share modules with other files. */
const MOCKING = [
  "packages/guidance/test/hint-growth.test.ts",
  "packages/compiler/test/write-faults.test.ts",
  "packages/model/test/rename.test.ts",
];

const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  // As the bundler does.
  define: { SKILLPRESS_VERSION: JSON.stringify(manifest.version) },
  test: {
    projects: [
      project("quick", { include: ALL, exclude: [...PROCESS, ...SLOW, ...MOCKING] }),
      project("mocking", { include: MOCKING, isolate: true }),
      project("process", { include: PROCESS, env: { SKILLPRESS_TEST_SPAWN: "1" } }),
      project("slow", { include: SLOW }),
    ],
    // Loading the compiler afresh for each file takes longer than most files' tests.
    isolate: false,
    setupFiles: "test/support/set-up-file.ts",
    globalSetup: "test/support/set-up-run.ts",
    // The default leaves a core idle, which halves a two-core runner.
    maxWorkers: "100%",
    // Generous, since many tests run the built binary. Speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
