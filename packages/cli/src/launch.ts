#!/usr/bin/env node
import { createRequire } from "node:module";

// `build` runs on every save, so it has a bundle of its own that starts from V8's cached bytecode.
if (process.argv[2] === "build") createRequire(import.meta.url)("./start-build.cjs");
else await import("./main.ts");
