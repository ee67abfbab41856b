import { parse } from "smol-toml";
import { isRecord } from "./collections.ts";

/** The first group is the package. */
export const PYTHON_REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\\])/;

export function readToml(text: string): Record<string, unknown> {
  return parse(text, { integersAsBigInt: "asNeeded" });
}

/** The mapping that these keys lead to in parsed data. Empty if there is anything else. */
export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const inner = keys.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
  return isRecord(inner) ? inner : {};
}

/** What a `package.json` depends on, with what it needs only for development last. */
export function nodeDependencies(json: unknown): string[] {
  const groups = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"];
  return groups.flatMap((group) => Object.keys(tableAt(json, group)));
}

/** What a `pyproject.toml` or a `Pipfile` depends on, in any group. */
export function pythonDependencies(toml: Record<string, unknown>): string[] {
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
    ...lists.flat().flatMap((item) => (typeof item === "string" && PYTHON_REQUIREMENT.exec(item)?.[1]) || []),
    ...tables.flatMap((names) => Object.keys(tableAt(names))).filter((name) => name !== "python"),
  ];
}
