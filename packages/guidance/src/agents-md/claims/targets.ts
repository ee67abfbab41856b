import { folderOf, isWithin } from "@skillpress/compiler/repo";
import { oncePerObject } from "@skillpress/model/collections";
import { justRecipes, makeRules } from "../../evidence/commands/recipes.ts";
import type { Inventory } from "./inventory.ts";
import { isPlaceholder, type Mention } from "./mentions.ts";

const RUNNERS = new Map([
  [
    "make",
    { file: "Makefile", filesIn: targetFiles(/(?:^|\/)(?:GNU)?makefile(?:\.\w+)?$|\.(?:mk|make)$/i, makeTargets) },
  ],
  ["just", { file: "justfile", filesIn: targetFiles(/(?:^|\/)\.?justfile$|\.just$/i, justTargets) }],
]);
const TAKES_VALUE = /^(?:-[CfIjd]|--(?:directory|file|justfile|jobs))$/;
const WRITES_MAKEFILES = ["CMakeLists.txt", "configure", "configure.ac"];

interface MissingTarget {
  name: string;
  /** The kind of file that should have it. */
  file: string;
  known: string[];
}

/** The targets of a `make` or `just` command that no file in reach defines. */
export function missingTargets({ words, cwd }: Mention, folder: string, inventory: Inventory): MissingTarget[] {
  const [program = "", ...rest] = words;
  const runner = RUNNERS.get(program);
  if (!runner || (program === "make" && WRITES_MAKEFILES.some((name) => inventory.named(name).length > 0))) return [];

  const reachesAll = cwd !== "" || rest.some((word) => /^-[Cfd]|^--(?:dir|file|justfile)/.test(word));
  const isInReach = (path: string): boolean =>
    reachesAll || !/file$/i.test(path) || isWithin(folder, path) || isWithin(folderOf(path), folder);
  const known = runner.filesIn(inventory).flatMap(({ path, targets }) => (isInReach(path) ? targets : []));
  const operands = rest.filter((word, index) => !/^-|=/.test(word) && !TAKES_VALUE.test(rest[index - 1] ?? ""));
  const end = operands.findIndex((word) => isPlaceholder(word) || !/^[a-z][\w./:-]*$/.test(word));
  // What follows a recipe is its arguments.
  return (end < 0 ? operands : operands.slice(0, end))
    .slice(0, program === "just" ? 1 : undefined)
    .filter((name) => !known.some((target) => matches(target, name)))
    .map((name) => ({ name, file: runner.file, known }));
}

function targetFiles(paths: RegExp, read: (text: string) => string[]) {
  return oncePerObject((inventory: Inventory) =>
    inventory.paths.filter((path) => paths.test(path)).map((path) => ({ path, targets: read(inventory.text(path)) })),
  );
}

/** A `%` stands for anything, and so, for all that we know, does a variable. */
function matches(target: string, name: string): boolean {
  const parts = target.split("%");
  return parts.length === 1 ? target === name : name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
}

function makeTargets(text: string): string[] {
  // A target that is only an unknown variable is mostly a built file, and would excuse every name.
  return makeRules(text).flatMap(({ names }) => names.filter((name) => name !== "%"));
}

function justTargets(text: string): string[] {
  const others = [...text.matchAll(/^(?:alias|mod\??) +([\w-]+)/gm)].flatMap(([, name = ""]) => [name, `${name}::%`]);
  return [...justRecipes(text).flatMap(({ names }) => names), ...others];
}
