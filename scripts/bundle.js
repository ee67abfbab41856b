// Bundles the workspaces into lib/, which is what users install. `--clean` also removes earlier bundles' chunks.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import {
  freshImportHearsAll,
  installedSatteriBinary,
  onlyCommand,
  savedVocabulary,
  VOCABULARY_FILE,
  zodInEnglish,
} from "./bundle-plugins.js";
import { licenceNotices } from "./licence-notices.js";
import { LIB, ROOT, writeToLib } from "./project.js";
import { bundleReportPage } from "./report-page.js";

const ENTRIES = {
  cli: "packages/cli/src/launch.ts",
  index: "packages/cli/src/api/index.ts",
  runtime: "packages/cli/src/api/runtime.ts",
};

/** Each is one CommonJS file, which starts much sooner than dozens of chunks. */
const WHOLE_ENTRIES = {
  "start-build": "packages/cli/src/start-build.ts",
  worker: "packages/cli/src/start-worker.ts",
  "helper-worker": "packages/compiler/src/driver/threads/helper-worker.ts",
};

/** As those, but each is one function, which `WholeBundle` runs from bytecode. */
const WRAPPED_ENTRIES = {
  "build-command": "packages/cli/src/main.ts",
  "compile-worker": "packages/compiler/src/driver/threads/compile-worker.ts",
};

const { values: flags } = parseArgs({ options: { clean: { type: "boolean" } } });
const { version, dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
/** The cache is keyed on a hash of the bundle, which can be filled in only once there is one. */
const CODE_HASH_TO_COME = "the hash of this bundle";

const SHARED = {
  absWorkingDir: ROOT,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  write: false,
  logLevel: "warning",
};

/** Runs one of our TypeScript modules, which Node 20 cannot import itself. */
async function importSource(path) {
  const { outputFiles } = await build({ ...SHARED, entryPoints: [path] });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

const SHIPPED = {
  ...SHARED,
  // Flat, so that any chunk finds the worker at "./worker.cjs".
  outdir: LIB,
  metafile: true,
  plugins: [savedVocabulary, installedSatteriBinary, zodInEnglish, freshImportHearsAll],
  legalComments: "none",
  define: { SKILLPRESS_VERSION: JSON.stringify(version), SKILLPRESS_CODE_HASH: JSON.stringify(CODE_HASH_TO_COME) },
};

const [chunks, wholes, { configJsonSchema }, { packedVocabulary }, { bytecodeName }, page] = await Promise.all([
  build({
    ...SHIPPED,
    entryPoints: ENTRIES,
    chunkNames: "[name]-[hash]",
    splitting: true,
    // Bundled CommonJS, such as yaml and commander, requires Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  }),
  build({
    ...SHIPPED,
    entryPoints: { ...WHOLE_ENTRIES, ...WRAPPED_ENTRIES },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [...SHIPPED.plugins, onlyCommand("build")],
    define: { ...SHIPPED.define, "import.meta.url": "__moduleUrl" },
    banner: { js: '"use strict"; const __moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  }),
  importSource("packages/compiler/src/config/schema.ts"),
  importSource("packages/model/src/tokenizer/packed-vocabulary.ts"),
  importSource("packages/cli/src/whole-bundle.ts"),
  bundleReportPage(),
]).catch((error) => {
  // esbuild has already printed its own errors, with their source.
  if (!error.errors) throw error;
  process.exit(1);
});

mkdirSync(LIB, { recursive: true });
const outputFiles = [...wholes.outputFiles, ...chunks.outputFiles];
const vocabulary = packedVocabulary();
const codeHash = createHash("sha256")
  .update(vocabulary)
  .update(JSON.stringify([dependencies, page.assets, outputFiles.map(({ text }) => text)]))
  .digest("hex");
// ASCII loads three times as fast, and esbuild leaves other characters only in patterns, where escapes mean the same.
const asAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
const wrap = (name, code) =>
  Object.hasOwn(WRAPPED_ENTRIES, basename(name, ".cjs"))
    ? `(function (require, __filename) {${asAscii(code)}\n})`
    : code;
const outputs = new Map(
  outputFiles.map(({ path, text }) => [basename(path), wrap(path, text.replaceAll(CODE_HASH_TO_COME, codeHash))]),
);
const isEntry = (name) => Object.hasOwn(ENTRIES, basename(name, ".js"));
writeToLib(VOCABULARY_FILE, vocabulary);
writeToLib("report-page.json", JSON.stringify(page.assets));
// Entries go last, so that a binary started meanwhile finds every chunk that it names.
for (const name of [...outputs.keys()].sort((a, b) => isEntry(a) - isEntry(b))) writeToLib(name, outputs.get(name));
writeToLib("skillpress.schema.json", `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
writeToLib("THIRD-PARTY-NOTICES.txt", licenceNotices(chunks.metafile, wholes.metafile, page.metafile));

const bytecode = Object.keys(WRAPPED_ENTRIES).map((name) => bytecodeName(name, codeHash));
execFileSync(process.execPath, [join(ROOT, "scripts/write-bytecode.js"), ...bytecode], {
  encoding: "utf8",
  stdio: "pipe",
});

if (flags.clean) {
  const isCurrent = (name) => outputs.has(name) || bytecode.includes(name);
  for (const name of readdirSync(LIB))
    if (/\.(?:c?js|bytecode)$/.test(name) && !isCurrent(name)) rmSync(join(LIB, name));
}
