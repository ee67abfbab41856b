import { compileFile } from "../../src/compile-file.ts";
import { TREE_READERS } from "../../src/lower/parsed-file.ts";
import { createProcessor } from "../../src/parse/processor.ts";

const processor = await createProcessor("native", TREE_READERS);

/** The projections of a file's own atom, then of its sections. */
export async function projectFile(text, role, ceilings = { summary: 40, core: 200 }) {
  const job = { path: "demo.md", role, pathName: "demo", bytes: new TextEncoder().encode(text) };
  const { atoms } = await compileFile(job, { sectionTokens: 1000, ceilings }, processor);
  return atoms.map((atom) => atom.projections);
}

/** Paragraphs of about 25 tokens that hold no rule. */
export function filler(count) {
  const paragraph = (_, index) =>
    `Stage ${index} moves a little more traffic to the new build, and the team compares its error rate with that of the old one.`;
  return Array.from({ length: count }, paragraph).join("\n\n");
}
