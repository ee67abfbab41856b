import { HOSTS } from "@skillpress/model/hosts/table";

const { skill, plugin } = HOSTS["claude-code"].variables;

/** As sources write it, and as hooks and servers are held until a host's own is put in. */
export const PLUGIN_ROOT = variable(plugin);

/** The skill's folder or the plugin's, and the path below it. */
export const FOLDER_VARIABLE = new RegExp(
  String.raw`\$(?:\{(${skill}|${plugin})\}|(${skill}|${plugin})\b)("?/[\p{L}\p{N}_./-]*)?`,
  "gu",
);

export function isSkillVariable(name: string | undefined): boolean {
  return name === skill;
}

export function variable(name: string): string {
  return `\${${name}}`;
}

/** With `replace` applied to every string in it. */
export function mapStrings<Value>(value: Value, replace: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, item) => (typeof item === "string" ? replace(item) : item));
}
