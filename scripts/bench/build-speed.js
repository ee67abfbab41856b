import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { measure, printSamples, takeTurns } from "./measure.js";
import { ratioTarget } from "./targets.js";
import { TimedBuilds } from "./timed-builds.js";

const REMARK = fileURLToPath(new URL("children/remark-parse.js", import.meta.url));

/** Times remark, a cold build and each kind of rebuild on a repo that may be edited. */
export async function buildSpeed({ name, root, scratch, coldRuns, runs }) {
  const builds = new TimedBuilds(root, scratch);
  const paths = () => builds.manifest.files.map(({ path }) => join(root, path));
  const parse = () => {
    const list = join(scratch, "paths.json");
    writeFileSync(list, JSON.stringify(paths()));
    return measure([REMARK, list]);
  };
  const { cold, remark } = takeTurns({ cold: () => builds.cold(), remark: parse }, coldRuns);
  const { unchanged, edited } = takeTurns({ unchanged: () => builds.unchanged(), edited: () => builds.edited() }, runs);
  const watched = await builds.watched(runs);

  const megabytes = paths().reduce((bytes, path) => bytes + statSync(path).size, 0) / 1e6;
  const { files_compiled, atoms, edges, corpus_tokens, warnings } = builds.summary;
  console.log(
    `\n${name}: ${files_compiled} files, ${megabytes.toFixed(1)} MB of Markdown, ${corpus_tokens} tokens, ` +
      `${atoms} atoms, ${edges} edges, ${warnings} warnings`,
  );
  printSamples({
    "cold build": cold,
    "remark, parsing only": remark,
    "rebuild, no change": unchanged,
    "rebuild, one edit": edited,
    "watch mode, one edit": watched,
  });
  const targets = [
    ratioTarget(`${name}: cold build, against remark`, cold, remark, 0.33),
    ratioTarget(`${name}: no change, against cold`, unchanged, cold, 0.12),
    ratioTarget(`${name}: one edit, against cold`, edited, cold, 0.3),
    ratioTarget(`${name}: one edit in watch mode, against cold`, watched, cold, 0.08),
  ];
  return { targets, cold, rebuilds: [...unchanged, ...edited] };
}
