import { posix } from "node:path";
import { parseYaml, tableAt } from "@skillpress/model/ecosystems/parsed-data";
import { below, isWithin } from "@skillpress/model/folder-paths";
import { type Fact, fact } from "../fact.ts";
import type { Repo } from "../repo.ts";
import { type Command, mostUsefulFirst, task } from "./command.ts";
import { justRecipes, makeRules, type Recipe } from "./recipes.ts";

/** Tasks in these make test data or pages, and would crowd out the ones that a change needs. */
const SIDE_WORK = /(?:^|\/)(?:docs?|examples?|samples?)\/|(?:^|\/)tests?\/.+\//;

const READERS: [names: RegExp, read: (text: string) => Command[]][] = [
  [
    /^(?:GNUmakefile|[Mm]akefile)$/,
    (text) => tasks("make", makeRules(text.replace(/^define\b[\s\S]*?(?:^endef|$(?!\n))/gm, ""))),
  ],
  [/^\.?justfile$/i, (text) => tasks("just", justRecipes(text.replace(/^\[private\]\n.*/gm, "_private:")))],
  [/^[Tt]askfile\.ya?ml$/, taskfile],
  [/^tox\.ini$/, (text) => [{ for: "test", run: "tox" }, ...named("tox -e", text, /^\[testenv:([\w-]+)\]/gm)]],
  [
    /^noxfile\.py$/,
    (text) => named("nox -s", text, /^@(?:nox\.)?session(?:\((?![^)]*\bname=)[^@]{0,400}?\))?\ndef (\w+)/gm),
  ],
];

/** The tasks of every Makefile, justfile, Taskfile, tox.ini and noxfile. */
export function taskFileFacts(repo: Repo, scope: string): Fact[] {
  return [...repo.files]
    .filter((path) => !isWithin(scope, path) || !SIDE_WORK.test(below(scope, path)))
    .flatMap((path) => {
      const name = posix.basename(path);
      const read = READERS.find(([names]) => names.test(name))?.[1];
      const commands = (read && repo.parse(path, read)) ?? [];
      return fact(`commands.${name}`, posix.dirname(path), "verified", mostUsefulFirst(commands), [path]);
    })
    .filter(({ value }) => (value as Command[]).length > 0);
}

function tasks(runner: "make" | "just", recipes: readonly Recipe[]): Command[] {
  return recipes.flatMap(({ names, needs, steps }) => {
    // Such a line only sets a variable for the target.
    if (runner === "make" && needs.includes("=")) return [];
    const body = [needs && `(after ${needs})`, steps.filter((step) => !/^(?:echo|printf)\b/.test(step)).join("; ")];
    // A name with a dot or a slash is a file to be made.
    return names.filter((name) => /^[A-Za-z\d][\w:-]*$/.test(name)).map((name) => task(runner, name, body.join(" ")));
  });
}

function taskfile(text: string): Command[] {
  return Object.entries(tableAt(parseYaml(text), "tasks")).flatMap(([name, spec]) => {
    const steps = [tableAt(spec).cmds ?? tableAt(spec).cmd ?? spec].flat().filter((step) => typeof step === "string");
    return tableAt(spec).internal ? [] : task("task", name, steps.join("; "));
  });
}

function named(runner: string, text: string, pattern: RegExp): Command[] {
  return [...text.matchAll(pattern)].map(([, name = ""]) => task(runner, name, ""));
}
