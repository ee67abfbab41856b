import {
  baseName,
  type Corpus,
  childPath,
  folderOf,
  isCompanion,
  isMarkdown,
  pathBelow,
} from "@skillpress/compiler/repo";
import { append, groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import type { Repo } from "../repo.ts";
import { keysFor, mentionsIn, pathWords, tails, unusualNames } from "./mentions.ts";

/** Files that a host, a package manager, a test runner or a person finds by name. Paths are within the skill. */
const FOUND_BY_NAME = [
  /(?:^|\/)\./,
  /^agents\/[^/]+\.ya?ml$/,
  /^(?:_[\w-]*meta|meta(?:data)?|manifest|plugin|skill|marketplace)\.(?:json|ya?ml|toml)$/i,
  ...INSTRUCTION_FILES.map((file) => new RegExp(`(?:^|/)${file.replace(".md", "")}(?:\\.md|\\.txt)?$`)),
  /(?:^|\/)(?:CONTRIBUTING|SECURITY|CODE_OF_CONDUCT|AUTHORS|VERSION|THIRD_PARTY\w*)(?:\.md|\.txt)?$/,
  /(?:^|\/)(?:readme[^/]*|[^/]*\b(?:licen[cs]e|ofl)\.txt)$/i,
  /(?:^|\/)(?:package(?:-lock)?\.json|tsconfig[^/]*\.json|pnpm-lock\.yaml|[^/]+\.lock|requirements[^/]*\.txt)$/,
  /(?:^|\/)(?:pyproject\.toml|Cargo\.toml|go\.(?:mod|sum)|Gemfile|Makefile|Dockerfile|__\w+__\.py|conftest\.py)$/,
  /(?:^|\/)(?:(?:tests?|__tests__|evals?)\/|test_[^/]+\.py$)|[._](?:test|spec)\.\w+$/,
];
/** A skill at the root shares its folder with the rest of the project. */
const SKILL_FOLDERS = /^(?:references?|scripts|assets)\//;
/** Outside a skill, these may run or load its files. */
const MAY_POINT = /\.(?:md|markdown|json|ya?ml|toml|sh|py|[cm]?[jt]s)$|(?:^|\/)(?:Makefile|justfile)$/i;

const PROGRAM = /\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s)$/i;
/** A test, an evaluation or a log of the skill, which is for its maintainers. */
const MAINTAINERS = /(?:^|\/)test[-_][^/]*$|[-_](?:evals?|log)\.md$/i;

interface Unreferenced {
  path: string;
  skill: string;
  /** It may be for maintainers, or be loaded by a script under a name that the script puts together. */
  mayBeMeant: boolean;
}

/** The files of each skill that cannot be reached from its SKILL.md, nor from outside the skill. */
export function unreferencedFiles(repo: Repo): Unreferenced[] {
  const { corpus } = repo;
  const cited = citedFromOutside(repo);
  let named: Map<string, Set<string | undefined>> | undefined;
  const found: Unreferenced[] = [];
  for (const [skill, members] of groupBy(corpus.paths(), (path) => corpus.place(path).skill)) {
    if (skill === undefined || !repo.files.has(skill)) continue;
    const folder = folderOf(skill);
    const reach = new Reach(corpus, folder, members);
    const isJudged = (path: string): boolean => reach.lacks(path) && !isExempt(path, folder, repo);
    // Host metadata and package manifests point to files too: an icon, a script.
    reach.follow(members.filter((path) => path === skill || cited.has(path) || isEntryPoint(path, folder, repo)));
    if (!members.some(isJudged)) continue;

    named ??= namedPaths(corpus);
    const isNamedOutside = (path: string): boolean => {
      const namers = named?.get(childPath(baseName(folder), pathBelow(folder, path)).toLowerCase()) ?? [];
      return [...namers].some((namer) => namer !== skill);
    };
    reach.follow(members.filter(isNamedOutside));
    const runsScripts = members.some(
      (path) => pathBelow(folder, path).startsWith("scripts/") && PROGRAM.test(path) && !reach.lacks(path),
    );
    for (const path of members.filter(isJudged))
      found.push({ path, skill, mayBeMeant: runsScripts || MAINTAINERS.test(path) });
  }
  return found;
}

/** Spreads through one skill's files, from each file that is reached to those that it mentions. */
class Reach {
  readonly #reached = new Set<string>();
  readonly #byKey = new Map<string, string[]>();
  readonly #byUnusualName = new Map<string, string[]>();

  constructor(
    readonly corpus: Corpus,
    folder: string,
    members: readonly string[],
  ) {
    for (const path of members) {
      for (const key of keysFor(pathBelow(folder, path))) append(this.#byKey, key, path);
      for (const name of unusualNames(pathBelow(folder, path))) append(this.#byUnusualName, name, path);
    }
  }

  lacks(path: string): boolean {
    return !this.#reached.has(path);
  }

  follow(starts: readonly string[]): void {
    const pending = new Set(starts);
    const take = (index: Map<string, string[]>, key: string): void => {
      for (const path of index.get(key) ?? []) pending.add(path);
      index.delete(key);
    };
    for (const path of pending) {
      if (!this.lacks(path)) continue;
      this.#reached.add(path);
      const { keys, text } = mentionsIn(textAt(this.corpus, path), isMarkdown(path));
      for (const key of keys) take(this.#byKey, key);
      for (const name of this.#byUnusualName.keys()) if (text.includes(name)) take(this.#byUnusualName, name);
    }
  }
}

function isExempt(path: string, folder: string, repo: Repo): boolean {
  const inner = pathBelow(folder, path);
  if (folder === "" && !SKILL_FOLDERS.test(inner)) return true;
  return isCompanion(path) || FOUND_BY_NAME.some((name) => name.test(inner)) || isEntryPoint(path, folder, repo);
}

function isEntryPoint(path: string, folder: string, { files }: Repo): boolean {
  const role = files.get(path)?.role;
  if (role === "agent" || role === "command" || role === "atom") return true;
  return (
    isCompanion(path) ||
    /^agents\/[^/]+\.ya?ml$|(?:^|\/)(?:package\.json|Makefile|__\w+__\.py)$/.test(pathBelow(folder, path))
  );
}

function citedFromOutside({ graph, corpus }: Repo): Set<string> {
  return new Set(
    [...graph.cited].flatMap(([{ place }, paths]) =>
      [...paths].filter((path) => corpus.place(path).skill !== place.skill),
    ),
  );
}

/** Every path that the repo's documents, scripts and settings spell out, with the skills of the files that do. */
function namedPaths(corpus: Corpus): Map<string, Set<string | undefined>> {
  const named = new Map<string, Set<string | undefined>>();
  for (const path of corpus.paths().filter((path) => MAY_POINT.test(path))) {
    for (const word of pathWords(textAt(corpus, path).toLowerCase())) {
      if (!word.includes("/")) continue;
      for (const tail of tails(word)) named.set(tail, (named.get(tail) ?? new Set()).add(corpus.place(path).skill));
    }
  }
  return named;
}

/** Empty for a binary file. */
function textAt(corpus: Corpus, path: string): string {
  const bytes = corpus.read(path);
  const isBinary = !bytes || (!isMarkdown(path) && bytes.subarray(0, 8000).includes(0));
  return isBinary ? "" : decodeText(bytes).text;
}
