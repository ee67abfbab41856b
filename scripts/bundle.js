// Bundles the workspaces into lib/, which is what users install. `--clean` also removes earlier bundles' chunks.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.js";
import { LIB, ROOT, writeToLib } from "./project.js";
import { bundleReportPage } from "./report-page.js";

const ENTRIES = {
  cli: "packages/cli/src/main.ts",
  index: "packages/cli/src/api/index.ts",
  runtime: "packages/cli/src/api/runtime.ts",
  worker: "packages/compiler/src/worker.ts",
  "disk-worker": "packages/compiler/src/write/disk-worker.ts",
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

const VOCABULARY_FILE = "o200k_base.bin";

/** Swaps 200,000 string literals, which each thread would have to parse and index, for one file read. */
const savedVocabulary = {
  name: "saved-vocabulary",
  setup(bundler) {
    bundler.onLoad({ filter: /packed-vocabulary\.ts$/ }, () => ({
      contents: `import { readFileSync } from "node:fs";
        export const packedVocabulary = () => readFileSync(new URL("./${VOCABULARY_FILE}", import.meta.url));`,
    }));
  },
};

const [{ outputFiles, metafile }, { configJsonSchema }, { packedVocabulary }, page] = await Promise.all([
  build({
    ...SHARED,
    entryPoints: ENTRIES,
    // Flat, so that any chunk finds the worker at "./worker.js".
    outdir: LIB,
    chunkNames: "[name]-[hash]",
    splitting: true,
    metafile: true,
    external: ["satteri"],
    plugins: [savedVocabulary],
    legalComments: "none",
    define: { SKILLPRESS_VERSION: JSON.stringify(version), SKILLPRESS_CODE_HASH: JSON.stringify(CODE_HASH_TO_COME) },
    // Bundled CommonJS, such as yaml and commander, requires Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  }),
  importSource("packages/compiler/src/config/schema.ts"),
  importSource("packages/model/src/tokenizer/packed-vocabulary.ts"),
  bundleReportPage(),
]).catch((error) => {
  // esbuild has already printed its own errors, with their source.
  if (!error.errors) throw error;
  process.exit(1);
});

mkdirSync(LIB, { recursive: true });
const vocabulary = packedVocabulary();
const codeHash = createHash("sha256")
  .update(vocabulary)
  .update(JSON.stringify([dependencies, page.assets, outputFiles.map(({ text }) => text)]))
  .digest("hex");
const outputs = new Map(
  outputFiles.map(({ path, text }) => [basename(path), text.replaceAll(CODE_HASH_TO_COME, codeHash)]),
);
const isEntry = (name) => Object.hasOwn(ENTRIES, basename(name, ".js"));
writeToLib(VOCABULARY_FILE, vocabulary);
writeToLib("report-page.json", JSON.stringify(page.assets));
// Entries go last, so that a binary started meanwhile finds every chunk that it names.
for (const name of [...outputs.keys()].sort((a, b) => isEntry(a) - isEntry(b))) writeToLib(name, outputs.get(name));
writeToLib("skillpress.schema.json", `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
writeToLib("THIRD-PARTY-NOTICES.txt", licenceNotices(metafile, page.metafile));

if (flags.clean) {
  for (const name of readdirSync(LIB)) if (name.endsWith(".js") && !outputs.has(name)) rmSync(join(LIB, name));
}
