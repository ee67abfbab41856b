import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { countTokens } from "gpt-tokenizer";
import { build } from "../../../lib/index.js";
import { openBuild } from "../../../lib/runtime.js";
import { mean } from "../relevance.js";

/** How many requests `resolve` serves, against reading the best skill's whole SKILL.md. */
export async function run({ corpus, scratch }) {
  const lines = readFileSync(new URL("../data/requests.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const rows = lines.filter((_, index) => index % 2 === 1).map((line) => JSON.parse(line));
  const names = [...new Set(rows.map((row) => row.corpus))];
  if (!names.every((name) => existsSync(join(dirname(corpus), name)))) {
    console.log(`\nLoading: skipped. Its labels are for these folders, side by side: ${names.join(", ")}.`);
    return;
  }
  const builds = new Map();
  for (const name of names) {
    await build({ root: join(dirname(corpus), name), out: join(scratch, name) });
    builds.set(name, openBuild(join(scratch, name)));
  }
  const requests = rows.flatMap((row) => (row.skill ? open(row, builds.get(row.corpus), dirname(corpus)) : []));
  const unanswerable = rows.filter((row) => !row.skill);

  console.log(`\nLoading: ${requests.length} requests that were not tuned on${"Served".padStart(18)}   Mean tokens`);
  const report = (label, load) => {
    const loads = requests.map((request) => ({ request, ...load(request) }));
    const served = loads.filter(({ request, ids, text }) => request.isServedBy(ids, text));
    const tokens = mean(loads.map(({ text }) => countTokens(text, { disallowedSpecial: new Set() })));
    const share = `${((100 * served.length) / requests.length).toFixed(0)}%`;
    console.log(`  ${label.padEnd(52)}${share.padStart(7)}${tokens.toFixed(0).padStart(14)}`);
    return served;
  };
  report("the best-ranked skill's whole SKILL.md", wholeFile);
  const served = report("resolve, 1,500 tokens", (request) => resolved(request));
  report("resolve, 3,000 tokens", (request) => resolved(request, { budget: 3000 }));
  report("resolve, 1,500 tokens within the right skill", (request) => resolved(request, { within: request.skill }));
  report("resolve, then the entries of `more` that it needs", withMore);
  report("resolve, reading only the files under `atoms`", byPaths);

  const flagged = unanswerable.filter(
    ({ corpus, query }) => builds.get(corpus).resolve({ query }).confidence === "low",
  );
  const doubted = served.filter(({ confidence }) => confidence === "low");
  console.log(
    `\nLow confidence: ${flagged.length} of ${unanswerable.length} requests that have no answer, and ${doubted.length} of ${served.length} that were served`,
  );
  reportSpeed(requests);
}

function open({ corpus, query, skill: path, needles }, library, folder) {
  const atoms = new Map(library.manifest.atoms.map((atom) => [atom.id, atom]));
  const ownerOf = (id) => (atoms.get(id).parent ? ownerOf(atoms.get(id).parent) : id);
  const skill = library.show(path).results[0].id;
  const strings = needles.map(([file, start, length]) =>
    readFileSync(join(folder, corpus, dirname(path), file)).toString("utf8", start, start + length),
  );
  const isRight = (id) => ownerOf(id) === skill;
  const isServedBy = (ids, text) => ids.some(isRight) && strings.every((string) => text.includes(string));
  return { library, query, skill, strings, isRight, isServedBy, textOf: (id) => library.show(id).results[0].text };
}

function wholeFile({ library, query, textOf }) {
  const ids = library.search(query, { role: "skill", limit: 1 }).results.map(({ id }) => id);
  return { ids, text: ids.map(textOf).join() };
}

function resolved({ library, query }, options) {
  const result = library.resolve({ query, ...options });
  return { ...result, ids: result.atoms.map(({ id }) => id) };
}

/** For each needle that is missing, the smallest entry that has it. */
function withMore(request) {
  let { ids, text, more } = resolved(request);
  const offered = more.filter(({ id }) => request.isRight(id)).sort((a, b) => a.tokens - b.tokens);
  for (const string of request.strings) {
    if (text.includes(string) && ids.some(request.isRight)) continue;
    const entry = offered.find(({ id }) => request.textOf(id).includes(string));
    if (entry) [ids, text] = [[...ids, entry.id], `${text}\n${request.textOf(entry.id)}`];
  }
  return { ids, text };
}

function byPaths(request) {
  const { ids, atoms } = resolved(request);
  return { ids, text: atoms.map(({ path }) => readFileSync(join(request.library.dir, path), "utf8")).join("\n") };
}

/** Each build is opened anew and asked one other thing first, so that a skill's files are cut within the time. */
function reportSpeed(requests) {
  const libraries = new Map(requests.map(({ library }) => [library, openBuild(library.dir)]));
  for (const library of libraries.values()) library.resolve({ query: "write a test" });
  for (const label of ["A warm resolve", "The same request again"]) {
    const times = requests.map(({ library, query }) => {
      const start = performance.now();
      libraries.get(library).resolve({ query });
      return performance.now() - start;
    });
    const at = (share) => times.sort((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
    console.log(`${label}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
}
