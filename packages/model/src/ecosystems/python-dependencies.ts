import { type Found, findInLines } from "./find-in-text.ts";
import { tableAt } from "./parsed-data.ts";

/** The first group is the package. */
const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\\])/;

/** What a `pyproject.toml` or a `Pipfile` depends on, in any group. */
export function tomlDependencies(toml: Record<string, unknown>): string[] {
  const poetry = tableAt(toml, "tool", "poetry");
  const lists = [
    tableAt(toml, "project").dependencies,
    tableAt(toml, "tool", "uv")["dev-dependencies"],
    ...Object.values(tableAt(toml, "project", "optional-dependencies")),
    ...Object.values(tableAt(toml, "dependency-groups")),
    ...Object.values(tableAt(toml, "tool", "pdm", "dev-dependencies")),
    ...Object.values(tableAt(toml, "tool", "hatch", "envs")).map((env) => tableAt(env).dependencies),
  ];
  const tables = [
    poetry.dependencies,
    poetry["dev-dependencies"],
    ...Object.values(tableAt(poetry, "group")).map((group) => tableAt(group).dependencies),
    toml.packages,
    toml["dev-packages"],
  ];
  return [
    ...lists.flat().flatMap((item) => (typeof item === "string" && REQUIREMENT.exec(item)?.[1]) || []),
    ...tables.flatMap((names) => Object.keys(tableAt(names))).filter((name) => name !== "python"),
  ];
}

/** Every package in a requirements file. A compiled one also pins what its dependencies need, which is not direct. */
export function requirementsIn(text: string): (Found & { isDirect: boolean })[] {
  const entries = findInLines(text, REQUIREMENT);
  const lines = text.split("\n");
  return entries.map(({ name, line }, index) => {
    const notes = lines.slice(line - 1, (entries[index + 1]?.line ?? lines.length + 1) - 1).join(" ");
    return { name, line, isDirect: !notes.includes("# via") || /-r |\(\S+\)/.test(notes) };
  });
}
