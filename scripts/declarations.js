// Writes one self-contained declaration file for each public entry, since the workspaces are not published.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";
import { LIB, ROOT, writeToLib } from "./project.js";

const ENTRIES = ["index", "runtime"];
const TSC = join(ROOT, "node_modules/@typescript/native/bin/tsc");

/** Resolved through node_modules, a workspace would count as a library, and its types would not be inlined. */
function workspacePaths() {
  const paths = readdirSync(join(ROOT, "packages")).flatMap((folder) => {
    const { name, exports = {} } = JSON.parse(readFileSync(join(ROOT, "packages", folder, "package.json"), "utf8"));
    return Object.entries(exports).map(([entry, file]) => [
      name + entry.slice(1),
      [`./${folder}/${file.replace(/\.ts$/, ".d.ts")}`],
    ]);
  });
  return Object.fromEntries(paths);
}

// Inside the project, so that the declarations find its libraries.
const emitted = mkdtempSync(join(ROOT, ".declarations-"));
try {
  // The generator could start from the source, but its compiler is much slower.
  const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--rootDir", "packages"];
  execFileSync(process.execPath, [TSC, ...flags, "--outDir", emitted], { cwd: ROOT, stdio: "inherit" });

  const config = join(emitted, "tsconfig.json");
  // The public types need none of Node's, and the generator would spend most of its time searching them.
  const compilerOptions = { types: [], paths: workspacePaths() };
  writeFileSync(config, JSON.stringify({ extends: "../tsconfig.json", compilerOptions }));
  const bundles = generateDtsBundle(
    ENTRIES.map((name) => ({
      filePath: join(emitted, "cli/src/api", `${name}.d.ts`),
      output: { noBanner: true, exportReferencedTypes: false },
    })),
    { preferredConfigPath: config },
  );

  mkdirSync(LIB, { recursive: true });
  for (const [index, name] of ENTRIES.entries()) writeToLib(`${name}.d.ts`, bundles[index]);
} finally {
  await rm(emitted, { recursive: true });
}
