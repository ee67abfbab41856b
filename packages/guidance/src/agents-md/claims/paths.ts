import { posix } from "node:path";
import { ancestors, baseName, childPath, folderOf } from "@skillpress/compiler/repo";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { shortlist } from "@skillpress/model/shortlist";
import { nearest } from "@skillpress/model/suggest";
import type { Inventory } from "./inventory.ts";
import { isHypothetical, isPlaceholder, type Mention } from "./mentions.ts";

const FILE_NAME =
  /[^/.]\.(?:[cm]?[jt]sx?|jsonc?|ya?ml|toml|mdx?|rst|txt|py|pyi|go|rs|java|kts?|gradle|rb|php|cs|swift|cpp|hpp|sh|ps1|sql|proto|s?css|html|vue|svelte|xml|ini|cfg|tf)$|(?:^|\/)(?:Makefile|Dockerfile|go\.mod)$/;
const PATH_CHARACTERS = /^[\p{L}\p{M}\p{N}_.][\p{L}\p{M}\p{N}_.@+/-]*$/u;
const HOST = /^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|in|ai|sh|app)\//;
const STAND_IN =
  /(?:^|[/_.-])(?:path\/to|your|my|foo|bar|baz|xxx+|yyyy?|nnn+|name|filename|(?:kebab|snake|camel|pascal)[-_]?case)(?:$|[/_.-])|(?:^|\/)(?:x|file\d?)\.|^example\./i;
const STAND_IN_CLASS = /(?:^|\/)(?:My|Your|Foo)[A-Z]|[a-z]Name(?:$|[/.])/;
const OUTPUT_FOLDER = /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|tmp|\.git|\.?venv|__pycache__|\.next)\//;
/** Libraries and method calls that look like files. */
const NOT_A_FILE =
  /^(?:(?:node|next|nuxt|vue|react|express|three|d3|chart|nest)\.js|(?:res|req|resp|response|request|c|ctx|express)\.\w+)$/i;
const BRANCH = /^(?:feat(?:ure)?|(?:bug|hot)?fix|chore|release|origin|upstream|refs)\//;
const IS_OUTPUT =
  /\b(?:generates?|produces?|emits?|writes|writing|written|outputs?|saves|artifacts?|branch(?:es)?)\b|生成/i;
const IS_NEW =
  /\b(?:creat(?:e|es|ed|ing)|introduce|named?|called|new|like|no|generated)\b|\b(?:add|commit|not|never|to a) (?:an? |any |the )?$|\b(?:not|never|don['’]?t) (?:add|commit|use)\b|创建|新建/i;
/** What is new goes in a place that is there already. */
const IS_A_PLACE = /\b(?:in|under|inside|from|beside|see|update|edit)\s+$/i;
const WRITES_ITS_ARGUMENTS =
  /^(?:mkdir|touch|rm|cp|mv|ln|tee|curl|wget|git|gh|echo|docker|kubectl|ssh|scp|import|from)$/;
const OUTPUT_FLAG = /^(?:\d?>>?|-o|--out[\w-]*|clone|init|new|create)$/;

/** The paths that a mention says are in the repo, and are not. */
export function missingPaths(mention: Mention, folder: string, inventory: Inventory): string[] {
  const { words, before, cwd } = mention;
  if (isHypothetical(mention) || IS_OUTPUT.test(before) || (IS_NEW.test(before) && !IS_A_PLACE.test(before))) return [];
  if (words.length > 1 && WRITES_ITS_ARGUMENTS.test(words[0] ?? "")) return [];
  if (words.length > 1 && inventory.named(baseName(words.join(" "))).length > 0) return [];
  const bases = [posix.join(folder, cwd), folder, ...ancestors(folder)];
  // To Go, `./pkg/...` is a folder and all that is below it.
  return words
    .map((word) => (words[0] === "go" ? word.replace(/^(\.\/.+)\/\.\.\.$/, "$1") : word))
    .filter((word, index) => !isPlaceholder(word) && !OUTPUT_FLAG.test(words[index - 1] ?? ""))
    .map((word) => word.replaceAll("\\", "/").replace(/(?:#|::|:\d).*$/, ""))
    .filter((path) => (words.length === 1 || path.includes("/")) && isClaim(path, bases, inventory))
    .filter((path) => !isPresent(path, bases, inventory));
}

function isClaim(path: string, bases: readonly string[], inventory: Inventory): boolean {
  const inner = path.replace(/^(?:\.\.?\/)+/, "");
  if (!PATH_CHARACTERS.test(path) || [HOST, STAND_IN, STAND_IN_CLASS, BRANCH].some((form) => form.test(inner)))
    return false;
  if (OUTPUT_FOLDER.test(`${inner}/`)) return false;
  // `.test.ts` and `_test.go` are endings.
  if (!path.includes("/")) return FILE_NAME.test(path) && !/^[._]/.test(path) && !NOT_A_FILE.test(path);
  const [first = ""] = inner.split("/");
  // A subpath that a package of this repo exports.
  if (!FILE_NAME.test(path) && inventory.packages.some(({ name }) => name === path.split("/")[0])) return false;
  if (inner !== path || bases.some((base) => inventory.corpus.exists(posix.join(base, first)))) return true;
  const isImport = inventory.packages.some(({ dependencies }) => dependencies.includes(first));
  return !isImport && (FILE_NAME.test(path) || path.endsWith("/"));
}

function isPresent(written: string, bases: readonly string[], inventory: Inventory): boolean {
  const path = posix.normalize(written).replace(/\/$/, "");
  const candidates = bases.map((base) => posix.join(base, path));
  // What lies outside the repo cannot be judged.
  if (candidates[0]?.startsWith("..") || candidates.includes(".")) return true;
  const inside = candidates.filter((one) => !one.startsWith(".."));
  if (inside.some((one) => inventory.corpus.exists(one) || inventory.ignores(one))) return true;
  // Prose often gives a path from the package that it speaks of, or as an import or a Go symbol spells it.
  const tail = path
    .replace(/^(?:\.\.\/)+/, "")
    .replace(/\.[cm]?js$|\.[A-Z]\w*$/, "")
    .normalize("NFC");
  return inventory
    .named(baseName(tail))
    .some((found) => `/${folderOf(found)}`.normalize("NFC").endsWith(folderOf(`/${tail}`)));
}

const byStem = oncePerObject((names: string[]) => groupBy(names, (name) => posix.parse(name).name));

/** The path that was probably meant: the one that it was renamed to, the one file of that name, or a neighbour with a similar one. */
export function meantPath(written: string, folder: string, inventory: Inventory): string | undefined {
  const renamed = [folder, ""].map((base) => inventory.renamedTo(posix.join(base, written))).find(Boolean);
  if (renamed) return renamed;
  const name = baseName(written.replace(/\/$/, ""));
  const namesakes = inventory.named(name);
  if (namesakes.length === 1) return namesakes[0];
  const parent = [folder, ""]
    .map((base) => folderOf(posix.join(base, written).replace(/\/$/, "")))
    .find((path) => inventory.corpus.exists(path));
  // Two edits turn one short name into any other: cli.md into api.md.
  const edits = Math.min(2, Math.floor(posix.parse(name).name.length / 3));
  const neighbours = parent === undefined ? [] : inventory.childrenOf(parent);
  const similar =
    nearest(name, shortlist(name, neighbours), edits) ?? byStem(neighbours).get(posix.parse(name).name)?.[0];
  return similar && childPath(parent ?? "", similar);
}
