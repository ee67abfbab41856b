import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { openBuild } from "../../../lib/runtime.js";
import { LIB } from "../../project.js";
import { cardSet, taskSet } from "../labelled-sets.js";
import { compare } from "../measure.js";
import { judge, plainBm25 } from "../relevance.js";

/** Ranking against plain BM25, and speed. */
export async function run({ corpus, scratch }) {
  const cardCorpus = join(dirname(corpus), "kalaverin-skills");
  if (basename(corpus) !== "wshobson-agents" || !existsSync(cardCorpus)) {
    console.log("\nSearch: skipped. Its labels are for wshobson-agents, with kalaverin-skills beside it.");
    return;
  }
  const tasks = open(await taskSet(corpus, scratch));
  const cards = open(await cardSet(cardCorpus, scratch));
  reportRanking(tasks, cards);
  reportSpeed(tasks);
}

/** The even-numbered cases, counting from 0, were used for tuning. Only the others are reported. */
function open({ root, out, atoms, cases }) {
  const byId = new Map(atoms.map((atom) => [atom.id, atom]));
  const build = openBuild(out);
  const textOf = ({ source: { path, lines } }) =>
    readFileSync(join(root, path), "utf8")
      .split("\n")
      .slice(lines[0] - 1, lines[1])
      .join("\n");
  return {
    out,
    build,
    byId,
    cases: cases.filter((_, index) => index % 2 === 1),
    fileOf: (id) => (byId.get(id).role === "section" ? byId.get(id).parent : id),
    bm25: (keep) => plainBm25(atoms.filter(keep).map((atom) => [atom.id, textOf(atom)])),
    search: (options) => (query) => build.search(query, options).results.map(({ id }) => id),
  };
}

function reportRanking(tasks, cards) {
  console.log(`\nRanking, on the half that was not tuned on\n${"".padEnd(58)}queries   BM25   ours   gain   Hit@1`);
  const row = (label, cases, baseline, ours) => {
    const [theirs, mine] = [judge(cases, baseline), judge(cases, ours)];
    const points = [theirs.ndcg, mine.ndcg, mine.ndcg - theirs.ndcg].map((value) => value.toFixed(1).padStart(7));
    console.log(
      `  ${label.padEnd(56)}${String(cases.length).padStart(7)}${points.join("")}   ${theirs.hit.toFixed(0)} → ${mine.hit.toFixed(0)}`,
    );
  };
  const isFile = ({ role }) => role !== "section";
  const isLong = ({ query }) => query.split(" ").length > 30;
  const skills = [tasks.bm25(({ role }) => role === "skill"), tasks.search({ role: "skill" })];
  row("tasks: skills, against SKILL.md files (nDCG@10)", tasks.cases, ...skills);
  row("  long", tasks.cases.filter(isLong), ...skills);
  row(
    "  short",
    tasks.cases.filter((task) => !isLong(task)),
    ...skills,
  );
  const ownerOf = (id) => (tasks.byId.get(id).parent ? ownerOf(tasks.byId.get(id).parent) : id);
  const byOwner = (rank) => (query) => rank(query).slice(0, 10).map(ownerOf);
  row("tasks: no filter, against every whole file", tasks.cases, byOwner(tasks.bm25(isFile)), byOwner(tasks.search()));

  const files = cards.cases.map(({ query, relevant }) => ({ query, relevant: relevant.map(cards.fileOf) }));
  const distinctFiles = (query) => [...new Set(cards.search({ limit: 100 })(query).map(cards.fileOf))];
  row("cards: the right file, against whole files", files, cards.bm25(isFile), distinctFiles);
  row(
    "cards: the right section, against sections",
    cards.cases,
    cards.bm25(({ role }) => role === "section"),
    cards.search(),
  );
}

function reportSpeed({ build, cases, out }) {
  const times = cases.map(({ query }) => {
    const start = performance.now();
    build.search(query);
    return performance.now() - start;
  });
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(
    `\nA warm query: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms\n\nOne search from the command line`,
  );
  const oneShot = (round) => [join(LIB, "cli.js"), "search", cases[round].query, "--dir", out];
  compare({ "node -e 0": () => ["-e", "0"], "skillpress search": oneShot }, 15);
}
