import { compile } from "@skillpress/compiler/compile";
import { expect } from "vitest";

export const SKILL = "deploy/SKILL.md";

/** A skill called deploy. The given YAML starts on line 3. */
export const deploy = (yaml = "description: Ships the app.", body = "# Deploy\n\nShip it.\n") =>
  `---\nname: deploy\n${yaml}\n---\n\n${body}`;

/** Compiles files in memory, or the folder at a path. */
export async function read(source, options = {}) {
  const input = typeof source === "string" ? { root: source } : { files: source };
  const result = await compile({ ...input, name: "@k", workers: 0, ...options });
  for (const { hint } of result.diagnostics) expect(hint).toBeTruthy();
  const atoms = result.manifest?.atoms ?? [];
  const text = (path) => Buffer.from(result.artifacts.get(path)?.content ?? "").toString();
  return {
    ...result,
    atoms,
    text,
    ids: atoms.map(({ id }) => id).sort(),
    roles: Object.fromEntries(atoms.filter(({ role }) => role !== "section").map((a) => [a.source.path, a.role])),
    places: result.diagnostics.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`),
    said: result.diagnostics.map(({ message, hint }) => `${message} ${hint}`).join("\n"),
    full: (id = "@k/deploy") => text(atoms.find((atom) => atom.id === id)?.projection.full),
    sources: [...result.artifacts.keys()].flatMap((path) => /^sources\/(.*)/.exec(path)?.[1] ?? []).sort(),
  };
}
