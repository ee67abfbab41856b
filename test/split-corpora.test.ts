import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { readTree, tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";
import { damagedBlocks } from "./support/split.ts";

function isOver(file: string): boolean {
  const text = readFileSync(file, "utf8");
  const body = text.replace(/^---\n.*?\n---\n/s, "").trim();
  return countTokens(text, { disallowedSpecial: new Set() }) > 3500 || body.split("\n").length > 500;
}

function overBudget(root: string): string[] {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => path.endsWith("SKILL.md") && isOver(join(root, path)));
}

/** Without their places, since a link that was already broken may have moved. */
function brokenLinks(root: string): string[] {
  const { json } = skillpressJson(["check", root, "--rule", "link", "--rule", "graph"]);
  return json.diagnostics
    .map(({ rule, message }: Record<string, string>) => `${rule} ${/"[^"]*"/.exec(message ?? "")}`)
    .sort();
}

describeCorpora("split on real skills", () => {
  test("loses no block, breaks no link, and brings nine in ten within budget", { timeout: 300_000 }, () => {
    const stillOver: string[] = [];
    let total = 0;
    for (const entry of readdirSync(corpusPath(""), { withFileTypes: true })) {
      const skills = entry.isDirectory() ? overBudget(corpusPath(entry.name)) : [];
      if (skills.length === 0) continue;
      const root = tempRepo({}, entry.name);
      cpSync(corpusPath(entry.name), root, { recursive: true, verbatimSymlinks: true });
      const broken = brokenLinks(root);
      for (const file of skills.map((path) => join(root, path))) {
        const before = readTree(dirname(file));
        const { status } = skillpressJson(["split", file, "--write"]);
        const after = readTree(dirname(file));
        total++;
        expect(damagedBlocks(before, after), file).toEqual([]);
        expect(status, file).toBe(isOver(file) ? 1 : 0);
        if (status === 0) continue;
        expect(after, file).toEqual(before);
        stillOver.push(file);
      }
      expect(brokenLinks(root), entry.name).toEqual(broken);
    }
    expect(total).toBeGreaterThan(10);
    expect(stillOver.length / total, stillOver.join("\n")).toBeLessThanOrEqual(0.1);
  });
});
