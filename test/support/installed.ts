import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { expect } from "vitest";
import { type Files, skill, tempRepo } from "./repo.ts";

/** A typed atom. `more` holds any further YAML lines. */
export function atom(id: string, kind: string, more = ""): Files {
  const name = id.split("/")[1];
  return { [`atoms/${name}.md`]: `---\nid: "${id}"\nkind: ${kind}\ndescription: About ${name}.\n${more}\n---\n` };
}

export function config(name: string, more = ""): Files {
  return { "skillpress.yaml": `name: "${name}"\nversion: 1.0.0\n${more}` };
}

export const PANTRY = {
  ...config("@pantry"),
  ...atom("@pantry/simmer", "term", "definition: Cook with small bubbles."),
  ...atom("@pantry/base", "method", 'steps: [Blanch the bones, Strain]\nrequires: ["@pantry/simmer"]\ntags: [soup]'),
  ...atom("@pantry/stock", "method", 'extends: "@pantry/base"\ncontract:\n  must-avoid: ["@pantry/cube"]'),
  ...atom("@pantry/cube", "method", "steps: [Dissolve a cube]"),
  "skills/knives/SKILL.md": skill("knives", {
    body: "# Knives\n\n## Sharpen\n\nUse a whetstone.\n\n## Store\n\nIn a block.\n",
    frontmatter: "triggers:\n  request: whetstone",
  }),
};

/** Builds a pack, and lays it out in a project as `install` does. Returns its folder. */
export async function install(project: string, files: Files): Promise<string> {
  const { ok, diagnostics, out, summary } = await build({ root: tempRepo(files) });
  expect(ok, JSON.stringify(diagnostics)).toBe(true);
  const folder = join(project, ".primes", summary.name);
  rmSync(folder, { recursive: true, force: true });
  cpSync(out, join(folder, "compiled"), { recursive: true });
  cpSync(join(out, "pack.yaml"), join(folder, "pack.yaml"));
  return folder;
}
