import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { LIB } from "../../project.js";
import { readTree, writeTree } from "../generate/tree.js";
import { gistShare, neededPassages, passagesOf, tokensIn, walkIndex } from "../index-path.js";
import { measure, printTable } from "../measure.js";
import { mean } from "../relevance.js";

const SMALLER_BUDGET = "4000";

/** What a file reader pays to reach a passage. SKILLPRESS_BASELINE names another version's cli.js to compare with. */
export function run({ corpus, scratch }) {
  const needsFile = join(dirname(corpus), "../expected/needs.jsonl");
  const needs = existsSync(needsFile) ? readFileSync(needsFile, "utf8").trim().split("\n").map(JSON.parse) : [];
  const ownNeeds = needs.filter((need) => need.corpus === basename(corpus));
  const baseline = process.env.SKILLPRESS_BASELINE;
  const builders = {
    ...(baseline && { baseline: [baseline, "build"] }),
    "this version": [join(LIB, "cli.js"), "build"],
    [`… with a budget of ${SMALLER_BUDGET}`]: [join(LIB, "cli.js"), "build", "--index-budget", SMALLER_BUDGET],
    packed: [join(LIB, "cli.js"), "build", "--layout", "packed"],
    [`packed, with a budget of ${SMALLER_BUDGET}`]: [
      join(LIB, "cli.js"),
      "build",
      "--layout",
      "packed",
      "--index-budget",
      SMALLER_BUDGET,
    ],
  };
  const repos = { "The corpus": corpus, "Its skills in one folder": skillsInOneFolder(corpus, join(scratch, "flat")) };
  let builds = 0;
  for (const [name, root] of Object.entries(repos)) {
    let primeOut;
    const indexes = Object.entries(builders).map(([label, command]) => {
      const out = join(scratch, `dist-${builds++}`);
      measure([...command, root, "--out", out]);
      if (!command.includes("packed")) primeOut = out;
      return [label, walkIndex(out, primeOut)];
    });
    report(`${name}: passages that requests need`, indexes, (index) => neededPassages(index, ownNeeds));
    report(`${name}: every passage of a skill`, indexes, (index) => passagesOf(index, ({ role }) => role === "skill"));
    report(`${name}: every other passage`, indexes, (index) => passagesOf(index, ({ role }) => role !== "skill"));
  }
}

/** The same skills, with no plugins. Of two with one name, the first stays. */
function skillsInOneFolder(corpus, root) {
  const files = [...readTree(corpus)];
  const folders = files.map(([path]) => /^(.*\/)SKILL\.md$/.exec(path)?.[1]).filter(Boolean);
  const byName = new Map(folders.toReversed().map((folder) => [basename(folder), folder]));
  const moved = [...byName].flatMap(([name, folder]) =>
    files
      .filter(([path]) => path.startsWith(folder))
      .map(([path, content]) => [`skills/${name}/${path.slice(folder.length)}`, content]),
  );
  return writeTree(root, moved);
}

function report(title, indexes, passagesIn) {
  const rows = indexes.flatMap(([label, index]) => {
    const passages = passagesIn(index);
    if (passages.length === 0) return [];
    const [between, opened] = ["tokens", "opened"].map((key) =>
      mean(passages.map(({ id }) => index.ways.get(id)[key])),
    );
    const passage = mean(passages.map(({ id }) => tokensIn(index.ways.get(id).text())));
    const costs = [index.root.size, between, passage, between + passage, index.root.size + between + passage];
    const gists = `${Math.round(100 * gistShare(index))}%`;
    return [[label, String(passages.length), gists, opened.toFixed(1), ...costs.map((cost) => cost.toFixed(0))]];
  });
  if (rows.length === 0) return;
  console.log(`\n${title} (mean tokens)`);
  const heads = ["passages", "gists", "files between", "root", "between", "passage", "without root", "with root"];
  printTable([["", ...heads], ...rows]);
}
