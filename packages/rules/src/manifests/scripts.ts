import { resolveManifestPath } from "@skillpress/model/hosts/manifests";
import type { Repo } from "../repo.ts";
import { FORMATS } from "./formats/table.ts";
import { valuesOf } from "./host-files.ts";
import { member } from "./json-file.ts";
import type { Value } from "./values.ts";

/** A file that a hook or an MCP server runs. */
export interface Script extends Value {
  /** As the command has it, with any quotes. */
  word: string;
  /** The variable that it starts with. */
  variable?: string;
  /** What follows the variable, or else all of it. */
  rest: string;
  /** From the root, where the host is known to look for it. */
  target?: string;
  /** It is the program, and not an argument of one. */
  isRunDirectly: boolean;
  /** The command allows for its absence. */
  isGuarded: boolean;
}

const SHELL_WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|<>()"'])+|[;&|<>]+/g;
const SCRIPT_ENDING = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat|jar)$/i;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|python[\d.]*|ruby|perl|pwsh|bun|tsx|source)$/;

export function scriptsOf(repo: Repo): Script[] {
  return valuesOf(repo).flatMap((value) => {
    const { node, shape, folder } = value;
    const use = shape.string?.use;
    if (node.type !== "string" || folder === undefined || !use || use === "matcher") return [];
    const line: string = node.value;
    const words = use === "shell" ? (line.match(SHELL_WORD) ?? []) : [line];
    const isGuarded = use === "shell" && /\[ +!? *-[efx] |\btest -[efx] |\bTest-Path\b/.test(line);
    return words.flatMap((word, index) => {
      const before = words[index - 1] ?? "";
      const text = word.replace(/["']/g, "").replaceAll(`\${/}`, "/");
      const isRunDirectly = use !== "argument" && index === 0;
      const isScript = isRunDirectly || INTERPRETER.test(before) || (SCRIPT_ENDING.test(text) && !before.includes(">"));
      const [, braced, bare, rest = text] = /^\$(?:\{(\w+)\}|(\w+))\/(.+)$/.exec(text) ?? [];
      if (!isScript || /^-|[\s$*?{`=]/.test(rest) || rest.includes("node_modules/")) return [];
      const variable = braced ?? bare;
      const target = startsInFolder(value, variable, rest) ? resolveManifestPath(folder, rest) : undefined;
      return { ...value, word, variable, rest, target, isRunDirectly, isGuarded };
    });
  });
}

/** The variables that stand for the folder of a value's plugin or project. */
export function folderVariables({ readers, isProject }: Value): string[] {
  return isProject ? ["CLAUDE_PROJECT_DIR"] : readers.flatMap((host) => FORMATS[host].rootVariables);
}

/** Whether the hook or server that holds a value sets its own working folder. */
export function setsFolder({ node }: Value): boolean {
  const holder = node.parent?.type === "array" ? node.parent.parent?.parent : node.parent?.parent;
  return member(holder, "cwd") !== undefined;
}

function startsInFolder(value: Value, variable: string | undefined, rest: string): boolean {
  if (variable) return folderVariables(value).includes(variable);
  if (value.topic !== "hook" || setsFolder(value)) return false;
  // Cursor runs a plugin's hooks in its folder. A project's hooks run in the project.
  return value.isProject ? /^(?:\.\/)?\.\w+\//.test(rest) : value.host === "cursor" && rest.startsWith("./");
}
