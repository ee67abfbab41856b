import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { KIND_NAMES } from "@skillpress/model/kinds";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { describe, expect, it } from "vitest";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { expectSoundBuild } from "./support/invariants.ts";
import { tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";

function built(root, args = [], env = {}) {
  const out = tempRepo();
  const { status, json } = skillpressJson(["build", root, "--out", out, ...args], { env });
  expect(status).toBe(0);
  return { ...json, read: (path) => readFileSync(join(out, path), "utf8") };
}

describe("the examples", () => {
  it.each(["plain", "cards", "typed"])("%s builds without a diagnostic", (name) => {
    const { diagnostics, read } = built(examplePath(name));
    expect(diagnostics).toEqual([]);
    expectSoundBuild(read);
  });

  it("typed uses every kind, verb and contract clause", () => {
    const { atoms } = JSON.parse(built(examplePath("typed")).read("manifest.json"));
    expect(new Set(atoms.map(({ kind }) => kind))).toEqual(new Set(KIND_NAMES));
    expect(new Set(atoms.flatMap(({ edges }) => edges.map(({ type }) => type)))).toEqual(new Set(VERB_NAMES));
    const clauses = atoms.flatMap(({ contract = {} }) => Object.keys(contract).filter((key) => contract[key].length));
    expect(new Set(clauses)).toEqual(new Set(["must-include", "must-avoid", "conditionally-required"]));
  });

  it.each(["plain", "cards", "typed"])("%s has the same bytes in any folder, locale and thread count", (name) => {
    const moved = tempRepo({}, "Ünï cödé");
    cpSync(examplePath(name), moved, { recursive: true });
    const turkish = { LC_ALL: "tr_TR.UTF-8", LANG: "tr_TR.UTF-8", TZ: "Asia/Tokyo" };
    const expected = built(examplePath(name), ["--workers", "0"], { LC_ALL: "C" }).read("SHA256SUMS");
    expect(built(moved, ["--workers", "2", "--parser", "remark"], turkish).read("SHA256SUMS")).toBe(expected);
  });
});

describeCorpora("real repos", () => {
  it.each([
    ["kalaverin-skills", { skill: 23, cards: 661 }],
    ["wshobson-agents", { skill: 151, agent: 184, command: 94 }],
    ["agentic-dev-team", { skill: 32, agent: 30 }],
    ["superpowers", { skill: 14 }],
    ["skills-zh", { skill: 19 }],
  ])("%s builds whole, and the same with either parser and any threads", (name, expected) => {
    const { summary, read } = built(corpusPath(name), ["--workers", "0"]);
    const { atoms } = expectSoundBuild(read);
    const cards = atoms.flatMap(({ role, cards = [] }) => (role === "section" ? cards : [])).length;
    expect({ ...summary.roles, cards }).toMatchObject(expected);
    expect(built(corpusPath(name), ["--workers", "1", "--parser", "remark"]).read("SHA256SUMS")).toBe(
      read("SHA256SUMS"),
    );
  });
});
