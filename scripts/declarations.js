// Writes one self-contained declaration file for each public entry, since the workspaces are not published.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { LIB, ROOT, writeToLib } from "./project.js";

const ENTRIES = ["index", "runtime"];
const PACKAGES = join(ROOT, "packages");
/** Where node_modules says that the workspaces are, which is elsewhere if it is linked from another checkout. */
const LINKED_PACKAGES = join(realpathSync(join(ROOT, "node_modules/@skillpress/cli")), "..");
const TSC = join(ROOT, "node_modules/@typescript/native/bin/tsc");

const emitted = mkdtempSync(join(tmpdir(), "skillpress-declarations-"));

/** Our own modules are inlined, from their declarations. A library stays an import. */
const ownModules = {
  name: "own-modules",
  resolveId(name, importer) {
    if (!importer) return name;
    if (name.startsWith(".")) return declarationOf(join(importer, "..", name));
    if (!name.startsWith("@skillpress/")) return false;
    const source = fileURLToPath(import.meta.resolve(name));
    return declarationOf(join(emitted, relative(LINKED_PACKAGES, source)));
  },
};
const declarationOf = (source) => source.replace(/\.ts$/, ".d.ts");

try {
  const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly"];
  execFileSync(process.execPath, [TSC, "-p", ROOT, ...flags, "--rootDir", PACKAGES, "--outDir", emitted], {
    stdio: "inherit",
  });
  mkdirSync(LIB, { recursive: true });
  for (const name of ENTRIES) {
    const bundle = await rollup({
      input: join(emitted, "cli/src/api", `${name}.d.ts`),
      plugins: [ownModules, dts()],
      treeshake: { moduleSideEffects: false },
      onwarn: (warning, warn) => warning.code === "CIRCULAR_DEPENDENCY" || warn(warning),
    });
    const { output } = await bundle.generate({ format: "es" });
    writeToLib(`${name}.d.ts`, output[0].code);
  }
} finally {
  await rm(emitted, { recursive: true });
}
