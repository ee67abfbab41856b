// Writes one self-contained declaration file for each public entry, since the workspaces are not published.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";
import { LIB, ROOT, writeToLib } from "./project.js";

const ENTRIES = ["index", "runtime"];

const bundles = generateDtsBundle(
  ENTRIES.map((name) => ({
    filePath: join(ROOT, "packages/cli/src/api", `${name}.ts`),
    output: { noBanner: true, exportReferencedTypes: false },
  })),
  { preferredConfigPath: join(ROOT, "packages/cli/tsconfig.declarations.json") },
);

mkdirSync(LIB, { recursive: true });
for (const [index, name] of ENTRIES.entries()) writeToLib(`${name}.d.ts`, bundles[index]);
