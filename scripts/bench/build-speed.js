import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeTree } from "./generate/tree.js";
import { measure, printSamples, settleDisk, takeTurns } from "./measure.js";
import { ratioTarget } from "./targets.js";
import { TimedBuilds } from "./timed-builds.js";

const REMARK = fileURLToPath(new URL("children/remark-parse.js", import.meta.url));
const LAYOUTS = ["prime", "packed"];
const COLD_AT_MOST = { prime: 0.33, packed: 0.22 };

/**
 * Times remark, a cold build and each kind of rebuild, in each layout on its own copy of the files.
 * Returns the samples by layout, and the targets that hold at any size.
 */
export async function buildSpeed({ name, folder, files, scratch, coldRuns, runs }) {
  const all = LAYOUTS.map(
    (layout) => new TimedBuilds(writeTree(join(scratch, layout, folder), files), scratch, layout),
  );
  const [first] = all;
  const paths = () => first.manifest.files.map(({ path }) => join(first.root, path));
  const parse = () => {
    const list = join(scratch, "paths.json");
    writeFileSync(list, JSON.stringify(paths()));
    settleDisk();
    return measure([REMARK, list]);
  };
  const coldBuilds = Object.fromEntries(all.map((builds) => [builds.layout, () => builds.cold()]));
  const { remark, ...colds } = takeTurns({ ...coldBuilds, remark: parse }, coldRuns);

  const bytes = paths().reduce((total, path) => total + statSync(path).size, 0);
  const { files_compiled, atoms, edges, corpus_tokens, warnings } = first.summary;
  console.log(
    `\n${name}: ${files_compiled} files, ${(bytes / 1e6).toFixed(1)} MB of Markdown, ${corpus_tokens} tokens, ` +
      `${atoms} atoms, ${edges} edges, ${warnings} warnings`,
  );

  const result = { targets: [] };
  for (const builds of all) {
    const { layout } = builds;
    const sizes = builds.sizes();
    const size = sizes.reduce((total, each) => total + each, 0) / bytes;
    const cold = colds[layout];
    const rebuilds = { unchanged: () => builds.unchanged(), edited: () => builds.edited() };
    const { unchanged, edited } = takeTurns(rebuilds, runs);
    const watched = await builds.watched(2 * runs - 1);
    const { added, answers } = takeTurns({ added: () => builds.added(), answers: () => builds.firstAnswer() }, runs);
    result[layout] = { cold, unchanged, edited, watched, added, answers };

    console.log(
      `\nThe ${layout} layout: ${sizes.length} files outside sources/, ${size.toFixed(2)} times the Markdown`,
    );
    printSamples({
      "cold build": cold,
      "remark, parsing only": remark,
      "rebuild, no change": unchanged,
      "rebuild, one edit": edited,
      "watch mode, one edit": watched,
      "rebuild, one new file": added,
      "first answer of resolve": answers,
    });
    const label = `${name}, ${layout}`;
    result.targets.push(ratioTarget(`${label}: cold build, against remark`, cold, remark, COLD_AT_MOST[layout]));
    if (layout !== "packed") continue;
    result.targets.push(
      { label: `${label}: files outside sources/`, value: sizes.length, limit: 60 },
      { label: `${label}: their size, against the Markdown`, value: size, limit: 2 },
    );
  }
  return result;
}
