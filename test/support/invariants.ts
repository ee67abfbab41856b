import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect } from "vitest";
import { readIndex } from "./read-index.ts";

const reference = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm);
const count = (text) => countTokens(text, { disallowedSpecial: new Set() });

/** What must hold of any build, checked without the compiler's own parsing or counting. `read` gives a file of it. */
export function expectSoundBuild(read: (path: string) => string, indexBudget = 8000) {
  const manifest = JSON.parse(read("manifest.json"));
  for (const atom of manifest.atoms) {
    const [summary, core, full] = ["summary", "core", "full"].map((level) => read(atom.projection[level]));
    expect({ summary: count(summary), core: count(core), full: count(full) }, atom.id).toEqual(atom.tokens);
    expect(atom.tokens.summary, atom.id).toBeLessThanOrEqual(40);
    expect(atom.tokens.core, atom.id).toBeLessThanOrEqual(200);
    expect(summary, atom.id).toMatch(/^[^\n]+\n$/);
    if (atom.tokens.full <= 200) expect(core, atom.id).toBe(full);
    if (atom.role === "section") continue;

    const source = read(`sources/${atom.source.path}`)
      .replace(/^\ufeff/, "")
      .replace(/\r\n?/g, "\n");
    const lost = reference
      .parse(source)
      .children.filter(({ type }) => type !== "yaml")
      .map(({ position }) => source.slice(position.start.offset, position.end.offset).trimEnd())
      .filter((block) => !full.includes(block));
    expect(lost, atom.id).toEqual([]);
  }

  const reached = new Set();
  const pages = new Set(["_index.xml"]);
  for (const page of pages) {
    expect(count(read(page)), page).toBeLessThanOrEqual(indexBudget);
    for (const cluster of readIndex(read(page)).clusters) {
      for (const { href } of [cluster, ...cluster.atoms]) if (href) pages.add(href);
      for (const { id } of cluster.atoms) reached.add(id);
    }
  }
  expect([...reached].sort()).toEqual(manifest.atoms.map(({ id }) => id).sort());
  return manifest;
}
