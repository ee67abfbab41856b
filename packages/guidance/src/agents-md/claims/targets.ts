import { folderOf, isWithin } from "@skillpress/compiler/repo";
import { once, oncePerObject } from "@skillpress/model/collections";
import { justRecipes, makeRules } from "../../evidence/commands/recipes.ts";
import type { Inventory } from "./inventory.ts";
import { isPlaceholder, type Mention } from "./mentions.ts";

const RUNNERS = new Map([
  [
    "make",
    { file: "Makefile", targetsIn: targetsInReach(/(?:^|\/)(?:GNU)?makefile(?:\.\w+)?$|\.(?:mk|make)$/i, makeTargets) },
  ],
  ["just", { file: "justfile", targetsIn: targetsInReach(/(?:^|\/)\.?justfile$|\.just$/i, justTargets) }],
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
  const { known, isDefined } = runner.targetsIn(inventory)(reachesAll ? "" : folder);
  const operands = rest.filter((word, index) => !/^-|=/.test(word) && !TAKES_VALUE.test(rest[index - 1] ?? ""));
  const end = operands.findIndex((word) => isPlaceholder(word) || !/^[a-z][\w./:-]*$/.test(word));
  // What follows a recipe is its arguments.
  return (end < 0 ? operands : operands.slice(0, end))
    .slice(0, program === "just" ? 1 : undefined)
    .filter((name) => !isDefined(name))
    .map((name) => ({ name, file: runner.file, known }));
}

/** The targets of the files that are in reach of a folder. */
function targetsInReach(paths: RegExp, read: (text: string) => string[]) {
  return oncePerObject((inventory: Inventory) => {
    const files = inventory.paths.filter((path) => paths.test(path));
    const targetsOf = once((path: string) => read(inventory.text(path)));
    return once((folder: string) => {
      const known = files
        .filter((path) => !/file$/i.test(path) || isWithin(folder, path) || isWithin(folderOf(path), folder))
        .flatMap(targetsOf);
      const names = new Set(known);
      const patterns = known.filter((target) => target.includes("%"));
      return { known, isDefined: (name: string) => names.has(name) || patterns.some((one) => matches(one, name)) };
    });
  });
}

/** A `%` stands for anything, and so, for all that we know, does a variable. */
function matches(pattern: string, name: string): boolean {
  const parts = pattern.split("%");
  return name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
}

function makeTargets(text: string): string[] {
  // A target that is only an unknown variable is mostly a built file, and would excuse every name.
  return makeRules(text).flatMap(({ names }) => names.filter((name) => name !== "%"));
}

function justTargets(text: string): string[] {
  const others = [...text.matchAll(/^(?:alias|mod\??) +([\w-]+)/gm)].flatMap(([, name = ""]) => [name, `${name}::%`]);
  return [...justRecipes(text).flatMap(({ names }) => names), ...others];
}
