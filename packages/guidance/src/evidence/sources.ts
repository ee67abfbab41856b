import { posix } from "node:path";
import { groupBy, sum, uniqueBy } from "@skillpress/model/collections";
import type { Package } from "@skillpress/model/ecosystems/ecosystem";
import { below, isWithin, upwards } from "@skillpress/model/folder-paths";
import { type Fact, fact } from "./fact.ts";
import { isCode } from "./languages.ts";
import type { Repo, Source } from "./repo.ts";

const TEST_NAME = /(?:\.(?:test|spec|cy)|_(?:test|spec)|(?<=[a-z\d])(?:Tests?|IT))\.\w+$|^test[_-](?!.*\.tsx?$)/;
const TEST_FOLDER = /(?:^|\/)(?:src\/(?:test|it|\w+Test)|tests?|__tests__|e2e|spec)(?=\/)/;
const ENTRY =
  /(?:^|\/)(?:main\.\w+|(?:__main__|manage|app|cli|[aw]sgi)\.py|\w*(?:Application|Main)\.(?:java|kt)|src\/(?:lib\.rs|(?:index|cli|app|server)\.\w+))$/;
const SIDE_WORK =
  /(?:^|\/)(?:examples?|samples?|docs?|scripts|assets|ci|bench\w*|migrations|\.[^/]+)\/|\.config\.\w+$|\.d\.ts$|(?:^|\/)(?:setup|noxfile|conftest|__init__)\.py$/;
const MAX_RUST_FILES = 500;

/** Languages, tests and files to read, for the sources of one folder. */
export function sourceFacts(repo: Repo, scope: string, packages: readonly Package[]): Fact[] {
  const sources = repo.sources.filter(({ path }) => isWithin(scope, path));
  const code = sources.filter(({ language }) => isCode(language));
  const tests = code.filter(({ path }) => isTest(path));
  const languages = largestFirst(sources, ({ language }) => language);
  const counts = languages.map(([language, files]) => ({ language, files: files.length }));
  return [
    fact(
      "languages",
      scope,
      "verified",
      counts,
      languages.slice(0, 2).map(([, files]) => typical(files).path),
    ),
    testFact(repo, scope, code, packages),
    representativeFact(
      repo,
      scope,
      packages,
      sources.filter((source) => !isTest(source.path)),
      tests,
    ),
  ];
}

export function largestFirst<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...groupBy(items, keyOf)].sort((a, b) => b[1].length - a[1].length);
}

function isTest(path: string): boolean {
  return TEST_NAME.test(posix.basename(path)) || TEST_FOLDER.test(path);
}

function testFact(repo: Repo, scope: string, code: Source[], packages: readonly Package[]): Fact {
  const folders = new Set(packages.map(({ folder }) => folder));
  const placeOf = (path: string): string => {
    const owner = upwards(posix.dirname(path)).find((folder) => folders.has(folder)) ?? ".";
    const inside = below(owner, path);
    const match = TEST_FOLDER.exec(inside);
    if (!match) return "beside the code";
    const folder = match.index === 0 ? match[0] : `**${match[0]}`;
    return isWithin(owner, scope) ? `${posix.join(owner, folder)}/` : `${folder}/ of a package`;
  };
  const marksTests = new Set(
    code.filter(({ path }) => TEST_NAME.test(posix.basename(path))).map(({ language }) => language),
  );
  const named = code.flatMap(({ path, language }) => {
    const mark = TEST_NAME.exec(posix.basename(path))?.[0];
    const extension = posix.extname(path);
    if (mark)
      return { path, where: placeOf(path), names: mark.startsWith("test") ? `${mark}*${extension}` : `*${mark}` };
    // Other files in a test folder are helpers, except where the runner takes every one.
    const isRun = /(?:^|\/)(?:tests\/[^/]+\.rs|(?:__tests__|test)\/[^/]+\.[cm]?[jt]sx?)$/.test(path);
    return isRun && (language === "Rust" || !marksTests.has(language))
      ? { path, where: placeOf(path), names: `*${extension}` }
      : [];
  });
  const inline = code
    .filter(({ path, language, bytes }) => language === "Rust" && !isTest(path) && bytes < 2 ** 20)
    .slice(0, MAX_RUST_FILES)
    .filter(({ path }) => repo.text(path).includes("#[cfg(test)]"))
    .map(({ path }) => ({ path, where: "in the source file", names: "#[cfg(test)]" }));
  const groups = largestFirst([...named, ...inline], ({ where, names }) => `${where} ${names}`).map(
    ([, group]) => group,
  );
  const value = groups.map((group) => ({ where: group[0]?.where, names: group[0]?.names, files: group.length }));
  return fact(
    "tests",
    scope,
    "strong",
    value,
    groups.flatMap(([first]) => first?.path ?? []),
  );
}

function representativeFact(
  repo: Repo,
  scope: string,
  packages: readonly Package[],
  sources: Source[],
  tests: Source[],
): Fact {
  const main = sources.filter(({ path, language }) => isCode(language) && !SIDE_WORK.test(below(scope, path)));
  const own = new Set(sources.map(({ path }) => path));
  const declared = packages
    .toSorted((a, b) => Number(b.folder === scope) - Number(a.folder === scope) || b.usedBy.length - a.usedBy.length)
    .flatMap(({ folder, entries = [] }) => entries.flatMap((entry) => repo.find(folder, entry) ?? []));
  const entries = [
    ...declared.filter((path) => own.has(path)),
    ...[...own].filter((path) => /^src\/\w+\/__init__\.py$/.test(below(scope, path))),
    ...main.map(({ path }) => path).filter((path) => ENTRY.test(path)),
  ];
  const area = ({ path, language }: Source): string => `${language} ${below(scope, posix.dirname(path)).split("/", 2)}`;
  const samples = (files: Source[]): string[] => largestFirst(files, area).map(([, group]) => typical(group).path);
  const scripts = sources.filter(({ language }) => isCode(language));
  const namedTests = tests.filter(({ path }) => TEST_NAME.test(posix.basename(path)));
  const lists = Object.entries({
    "entry point": entries.slice(0, 3),
    "typical source": samples(main.length > 0 ? main : scripts).slice(0, 5),
    "typical test": samples(namedTests.length > 0 ? namedTests : tests).slice(0, 2),
    "typical skill": samples(sources.filter(({ path }) => path.endsWith("/SKILL.md"))).slice(0, 1),
  });
  const inTurns = lists
    .flatMap(([why, paths]) => paths.map((path, turn) => ({ path, why, turn })))
    .sort((a, b) => a.turn - b.turn);
  const value = uniqueBy(inTurns, ({ path }) => path).map(({ path, why }) => ({ path, why }));
  return fact(
    "representative",
    scope,
    "inferred",
    value,
    value.slice(0, 1).map(({ path }) => path),
  );
}

/** The file nearest the mean size: neither an empty marker nor the one giant. */
function typical(files: Source[]): Source {
  const mean = sum(files, ({ bytes }) => bytes) / files.length;
  return files.reduce((best, file) => (Math.abs(file.bytes - mean) < Math.abs(best.bytes - mean) ? file : best));
}
