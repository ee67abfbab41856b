import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import type { Layout } from "@skillpress/model/layout";
import fc from "fast-check";
import { expect } from "vitest";
import { type Runtime, SkillpressError } from "../../packages/cli/src/api/runtime.ts";
import { type Files, skill, tempRepo } from "./repo.ts";

export const WORDS = ["leek", "onion", "simmer", "whisk", "борщ", "汤", "knead", "brine", "🥣", "sear"];

const SAVED_AS: ((text: string) => string | Uint8Array)[] = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\ufeff${text}`,
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
];

const CARD = ["what", "problem", "use_when", "avoid_when", "expected"];

/** Has every kind of atom. So few words are used that many scores tie. Over 100 files make several shards. */
export function generatedRepo(seed: number, skills: number, scope = "@k"): Files {
  const numbers = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 60 * skills }).values();
  const pick = <Value>(values: readonly Value[]): Value => values[numbers.next().value % values.length];
  const words = (): string => `${pick(WORDS)} ${pick(WORDS)}`;
  const section = (title: string, marks = ""): string =>
    `## ${title}\n${marks}\n${`Always ${words()} with care. `.repeat(12)}\n`;
  const files: Record<string, string> = {};
  for (let n = 0; n < skills; n++) {
    const name = `s${String(n).padStart(3, "0")}`;
    // Such an id lies in another shard's range.
    const far = `<!-- atom: {id: "${scope}/${pick(["a", "s050", "z"])}-part-${n}"} -->\n`;
    const sections = [section("Prepare"), section("Finish", pick([far, "", ""]))];
    const pointers = [
      "",
      "",
      "Read [the notes](references/notes.md) first.\n",
      `For ${pick(WORDS)}, use the s000 skill.\n`,
    ];
    const pointer = pick(pointers);
    const declared = ["requires: [s000]", "conflicts: [s001]", "status: deprecated", `triggers: [${pick(WORDS)}]`];
    files[`skills/${name}/SKILL.md`] = skill(
      pick([name, name, name, "Twin", `${name}-named`].slice(0, n > 1 ? 5 : 1)),
      {
        body: [`# ${pick(WORDS)}\n`, pointer, ...(pick([true, true, false]) ? sections : [])].join("\n"),
        frontmatter: n > 1 ? pick([...declared, "", "", ""]) : "",
      },
    );
    if (!pointer.startsWith("Read")) continue;
    const card = `---\nsubject: ${words()}\nindex:\n  - anchor: tip\n${CARD.map((key) => `    ${key}: ${words()}\n`).join("")}---\n`;
    files[`skills/${name}/references/notes.md`] = `${pick([card, ""])}# Notes\n\n${section("Tip", "[ref: #tip]\n")}`;
    files[`skills/${name}/run.sh`] = `echo ${words()}\n`;
  }
  const typed = (kind: string, name: string, more: string): string =>
    `${kind} ${name} {\n  id: "${scope}/${name}"\n  description: "${words()}"\n  ${more}\n}\n`;
  const contract = `contract: {must-include: ["${scope}/zest"], must-avoid: ["${scope}/s001"]}`;
  files["terms.prime"] = [
    typed("method", "acid", `steps: ["${words()}"]\n  ${contract}`),
    typed("term", "zest", `definition: "${words()}"`),
    typed("fact", "mild", `statement: "${words()}"\n  contradicts: ["${scope}/zest"]`),
  ].join("");
  files["agents/cook.md"] = `---\nname: chef\ndescription: Cooks ${words()}.\nskills: s000\n---\n${section("Duty")}`;
  const saved: Files = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, pick(SAVED_AS)(text)]));
  return {
    ...saved,
    "skills/copied/SKILL.md": skill("copied"),
    ".claude/skills/copied/SKILL.md": skill("copied"),
    "skillpress.yaml": `name: "${scope}"\nversion: 1.0.0\nbudgets: { section: 100, index: 600 }\n`,
  };
}

/** Returns the build folder. */
export async function buildAs(layout: Layout, root: string, out = join(tempRepo(), "dist")): Promise<string> {
  const { ok, diagnostics } = await build({ root, out, layout, cache: false });
  expect(ok, JSON.stringify(diagnostics.filter(({ severity }) => severity === "error"))).toBe(true);
  return out;
}

/** An answer or a refusal, as JSON without what only the packed layout adds. */
export function answerOf(runtime: Runtime, ask: (runtime: Runtime) => unknown): string {
  try {
    return JSON.stringify(ask(runtime), (key, value) => (key === "source_file" ? undefined : value));
  } catch (error) {
    if (!(error instanceof SkillpressError)) throw error;
    return JSON.stringify({ error });
  }
}
