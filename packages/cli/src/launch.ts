#!/usr/bin/env node
import { createRequire } from "node:module";

// `build` runs on every save, so it has a bundle of its own that starts from V8's cached bytecode.
// Such a bundle cannot import a plugin.
if (process.argv[2] === "build" && !process.argv.includes("--plugins"))
  createRequire(import.meta.url)("./start-build.cjs");
else await import("./main.ts");
