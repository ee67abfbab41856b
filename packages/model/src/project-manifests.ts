import { parse } from "smol-toml";
import { isRecord } from "./collections.ts";

/** A Python requirement. The first group is the package. */
export const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\\])/;

export function readToml(text: string): Record<string, unknown> {
  return parse(text, { integersAsBigInt: "asNeeded" });
}

export function table(value: unknown, ...keys: string[]): Record<string, unknown> {
  const inner = keys.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
  return isRecord(inner) ? inner : {};
}

/** What a `pyproject.toml` or a `Pipfile` depends on, in any group. */
export function pythonDependencies(toml: Record<string, unknown>): string[] {
  const poetry = table(toml, "tool", "poetry");
  const lists = [
    table(toml, "project").dependencies,
    table(toml, "tool", "uv")["dev-dependencies"],
    ...Object.values(table(toml, "project", "optional-dependencies")),
    ...Object.values(table(toml, "dependency-groups")),
    ...Object.values(table(toml, "tool", "pdm", "dev-dependencies")),
    ...Object.values(table(toml, "tool", "hatch", "envs")).map((env) => table(env).dependencies),
  ];
  const tables = [
    poetry.dependencies,
    poetry["dev-dependencies"],
    ...Object.values(table(poetry, "group")).map((group) => table(group).dependencies),
    toml.packages,
    toml["dev-packages"],
  ];
  return [
    ...lists.flat().flatMap((item) => (typeof item === "string" && REQUIREMENT.exec(item)?.[1]) || []),
    ...tables.flatMap((names) => Object.keys(table(names))).filter((name) => name !== "python"),
  ];
}
