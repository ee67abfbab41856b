import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LIB } from "../../project.js";
import { compare, measure } from "../measure.js";

const REMARK = fileURLToPath(new URL("../children/remark-parse.js", import.meta.url));

/** A cold build into an empty folder, beside remark merely parsing the files that the build compiles. */
export function run({ corpus, runs, scratch }) {
  const buildInto = (folder) => [join(LIB, "cli.js"), "build", corpus, "--out", join(scratch, folder)];
  // An untimed build names the files, and brings them into the system's cache for both sides.
  measure(buildInto("first"));
  const { files, atoms } = JSON.parse(readFileSync(join(scratch, "first", "manifest.json"), "utf8"));
  const paths = files.map(({ path }) => join(corpus, path));
  const list = join(scratch, "paths.json");
  writeFileSync(list, JSON.stringify(paths));

  const megabytes = paths.reduce((bytes, path) => bytes + statSync(path).size, 0) / 1e6;
  console.log(`\nCold build: ${paths.length} files, ${megabytes.toFixed(1)} MB of Markdown, ${atoms.length} atoms`);
  compare(
    {
      "remark, parsing only": () => [REMARK, list],
      "skillpress build": (round) => buildInto(`cold-${round}`),
    },
    runs,
  );
}
