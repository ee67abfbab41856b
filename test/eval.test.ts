import { join } from "node:path";
import { Build } from "@skillpress/runtime/build";
import { evaluate } from "@skillpress/runtime/evaluate/evaluate";
import { scoreRanks } from "@skillpress/runtime/evaluate/metrics";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { examplePath } from "./support/corpora.ts";
import { tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const TIMERS = "unit-testing/references/time.md#time-fake-timers";
const FOUND = { query: "exponential backoff debounce", relevant: [TIMERS] };
const LOST = { query: "zeppelin", relevant: ["unit-testing"] };
let build: Build;

beforeAll(() => {
  const out = tempRepo();
  expect(skillpress(["build", examplePath("cards"), "--out", out]).status).toBe(0);
  build = new Build(out);
});

const evalText = (text, ...args) =>
  skillpressJson(["eval", "q.jsonl", "--dir", build.dir, ...args], { cwd: tempRepo({ "q.jsonl": text }) });

it("averages over the queries, and lists the misses", () => {
  const tokens_loaded = Math.round(resolve(build, { query: FOUND.query }).total_tokens / 2);
  expect(evaluate(build, [FOUND, LOST])).toEqual({
    queries: 2,
    metrics: { hit_at_1: 0.5, recall_at_10: 0.5, ndcg_at_10: 0.5, tokens_loaded },
    misses: [{ query: "zeppelin", rank: null, missing: ["@testing/unit-testing"], top: [] }],
  });
});

it("counts the parts of a skill for it once, however it is spelled", () => {
  const relevant = ["unit-testing", "@testing/unit-testing", "unit-testing/SKILL.md"];
  const { metrics } = evaluate(build, [{ query: "debounce midnight counterexample", relevant }]);
  expect(metrics).toMatchObject({ hit_at_1: 1, recall_at_10: 1, ndcg_at_10: 1 });
});

it("counts what a match would need where it cannot fit the default budget", () => {
  const rules = Array.from({ length: 80 }, (_, index) => `rule${index}`);
  const atom = (name, head) => [`${name}/SKILL.md`, `---\nname: ${name}\n${head}\n---\nText.\n`];
  const files = rules.map((name) => atom(name, `description: ${"Keep each record in order. ".repeat(12)}`));
  const root = tempRepo(Object.fromEntries([...files, atom("hub", `description: Zeppelins.\nrequires: [${rules}]`)]));
  skillpress(["build", root, "--name", "@t"]);
  const { metrics } = evaluate(new Build(join(root, "dist")), [{ query: "zeppelin", relevant: ["hub"] }]);
  expect(metrics.hit_at_1).toBe(1);
  expect(metrics.tokens_loaded).toBeGreaterThan(1500);
});

it("scores ranks by the usual formulas, from 0 to 1", () => {
  expect(scoreRanks([3], 2)).toEqual({ hit_at_1: 0, recall_at_10: 0.5, ndcg_at_10: expect.closeTo(0.3066, 4) });
  const ranks = fc.uniqueArray(fc.integer({ min: 1, max: 10 }), { minLength: 1 });
  const isInRange = (found, lost) =>
    Object.values(scoreRanks(found, found.length + lost)).every((score) => score >= 0 && score < 1 + 1e-9);
  fc.assert(fc.property(ranks, fc.nat(20), isInRange), { seed: 1 });
});

it("gates on --min, reading a BOM and CRLF", () => {
  const text = `\ufeff${JSON.stringify(FOUND)}\r\n\r\n${JSON.stringify(LOST)}\r\n`;
  expect(evalText(text, "--min", "Hit@1=0.5", "--min", "recall=.5").status).toBe(0);
  const { status, json } = evalText(text, "--min", "ndcg_at_10=0.6", "--min", "hit1=0");
  expect([status, json.ok, json.misses[0].line]).toEqual([1, false, 3]);
  expect(json.failed).toEqual([{ metric: "ndcg_at_10", minimum: 0.6, value: 0.5 }]);
});

it.each(["mrr=0.5", "recall=80", "recall"])("refuses --min %s", (minimum) => {
  expect(evalText(JSON.stringify(FOUND), "--min", minimum).status).toBe(2);
});

it.each([
  ["{query: 1}", "invalid-queries", /one object on each line/],
  ['{"query": "x", "relevant": []}', "invalid-queries", /one object on each line/],
  ['{"query": "x", "relevant": ["unit-testin"]}', "unknown-target", /"unit-testing"/],
])("refuses %s, with its line and a fix", (line, code, hint) => {
  const { status, json } = evalText(`${JSON.stringify(FOUND)}\n${line}`);
  expect(status).toBe(1);
  expect(json.error).toMatchObject({ code, file: "q.jsonl", line: 2, hint: expect.stringMatching(hint) });
});

it("refuses an empty file, which would pass any gate", () => {
  expect(evalText("\n").json.error.code).toBe("invalid-queries");
});

it("finds every answer of the example's queries", () => {
  const { status, stdout } = skillpress(["eval", join(examplePath("cards"), "queries.jsonl"), "--dir", build.dir]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Recall@10 +1\.0000/);
});

describe("with needles", () => {
  const row = (query, relevant, needles) => JSON.stringify({ query, relevant, needles });
  const ROWS = [
    row("exponential backoff debounce", "unit-testing", ["useFakeTimers"]),
    row("exponential backoff debounce", "unit-testing", "useFakeTimerz"),
    row("exponential backoff debounce", "integration-testing", ["503"]),
    row("zeppelin moorings", null),
    row("unit testing", [], []),
  ].join("\n");

  it("reports the share served beside the whole file's, and why each miss missed", () => {
    const { metrics, misses } = evalText(ROWS).json;
    expect(metrics).toMatchObject({ served: 0.3333, whole_file_served: 0, no_answer_flagged: 0.5, hit_at_1: 0.6667 });
    expect(metrics.tokens_printed).toBeLessThanOrEqual(1500);
    expect(misses.map(({ line, unserved }) => [line, unserved.cause])).toEqual([
      [2, "needle-not-found"],
      [3, "wrong-skill"],
      [5, "not-flagged"],
    ]);
  });

  it("names the part that did not load at a small budget", () => {
    const [{ unserved }] = evalText(ROWS, "--budget", "60").json.misses;
    expect(unserved).toMatchObject({ cause: "not-loaded", needles: ["useFakeTimers"] });
    expect(unserved.message).toContain("@testing/unit-testing--time");
  });

  it("gates on them, and refuses a gate that has nothing to measure", () => {
    expect(evalText(ROWS, "--min", "served=0.3", "--min", "no_answer_flagged=0.5").status).toBe(0);
    expect(evalText(ROWS, "--min", "served=0.5").json.failed).toEqual([
      { metric: "served", minimum: 0.5, value: 0.3333 },
    ]);
    expect(evalText(JSON.stringify(FOUND), "--min", "served=0").json.error.code).toBe("invalid-queries");
  });
});
