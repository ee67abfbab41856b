import { compile } from "@skillpress/compiler/compile";
import { expect } from "vitest";

type Files = Record<string, string>;

/** The given lines start on line 5. */
export function atom(name: string, kind: string, ...lines: string[]): Files {
  const head = [`id: "@k/${name}"`, `kind: ${kind}`, `description: About ${name}.`, ...lines];
  return { [`${name}.md`]: `---\n${head.join("\n")}\n---\n` };
}

/** The given lines start on line 4. */
export function skill(folder: string, ...lines: string[]): Files {
  const head = [`name: ${folder.split("/").at(-1)}`, `description: Use for ${folder}.`, ...lines];
  return { [`${folder}/SKILL.md`]: `---\n${head.join("\n")}\n---\n\nDo the work of ${folder}.\n` };
}

export const to = (key: string, ...names: string[]) => `${key}: [${names.map((name) => `"@k/${name}"`).join(", ")}]`;
export const contract = (...clauses: string[]) => ["contract:", ...clauses].join("\n  ");
export const when = (...cases: [condition: string, name: string][]) =>
  [
    "conditionally-required:",
    ...cases.map(([condition, name]) => `{when: "${condition}", ${to("include", name)}}`),
  ].join("\n    - ");

export async function build(sources: Files[], options = {}) {
  const result = await compile({ files: Object.assign({}, ...sources), name: "@k", ...options });
  const found = result.diagnostics.filter(({ rule }) => /^(graph|contract)\//.test(rule));
  for (const { hint } of found) expect(hint).toBeTruthy();
  const atoms = result.manifest?.atoms ?? [];
  return {
    ...result,
    found,
    places: found.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`),
    ids: atoms.map(({ id }) => id),
    edgesOf: (name: string) => atoms.find(({ id }) => id === `@k/${name}`)?.edges,
  };
}
