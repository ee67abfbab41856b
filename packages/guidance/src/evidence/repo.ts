import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import { decodeText, positionAt } from "@skillpress/model/decode";
import type { RepoFiles } from "@skillpress/model/ecosystems/ecosystem";
import { errorCode, errorMessage, isSystemError, SkillpressError } from "@skillpress/model/error";
import { isWithin, upwards } from "@skillpress/model/folder-paths";
import { linguistMarks } from "@skillpress/model/git-attributes";
import { isFolder } from "@skillpress/model/named-path";
import { orNothing } from "@skillpress/model/or-nothing";
import { readInside } from "@skillpress/model/read-inside";
import { formatNumber } from "@skillpress/model/text";
import { visibleEntries } from "@skillpress/model/visible-entries";
import { type Foreign, foreignFolder, isCache, isGenerated } from "./foreign.ts";
import { languageOf } from "./languages.ts";
import { quote } from "./quote.ts";

const MAX_FILES = 200_000;
const MAX_BYTES = 2 ** 20;
const HEAD = Buffer.alloc(1024);

export interface Source {
  path: string;
  language: string;
  bytes: number;
}

/** The project's own files, shallowest first. Paths are from the root, with `/`. */
export class Repo implements RepoFiles {
  readonly root: string;
  readonly files = new Set<string>();
  /** Those that hold a file, however deep. */
  readonly folders = new Set<string>();
  readonly sources: Source[] = [];
  readonly foreign: { path: string; kind: Foreign }[] = [];
  /** By file, why it could not be used. */
  readonly problems = new Map<string, string>();

  /** `scope` and the folders above it are read whatever their names. */
  constructor(root: string, scope = ".") {
    if (!isFolder(root)) {
      const hint = "Name the repository's root folder.";
      throw new SkillpressError("root-not-found", `"${root}" is not a folder.`, { hint, exitCode: 2 });
    }
    this.root = root;
    const marked = linguistMarks(this.text(".gitattributes"));
    const enters = (path: string): boolean => {
      if (isWithin(path, scope)) return true;
      if (isCache(root, path)) return false;
      const kind = foreignFolder(root, path) ?? marked(`${path}/`);
      if (kind) this.foreign.push({ path, kind });
      return !kind;
    };
    for (const { path, isFile } of visibleEntries(root, true, enters)) {
      // An AGENTS.md is often a link to a CLAUDE.md, or the other way round.
      if (isFile || (path.endsWith(".md") && orNothing(() => readInside(root, path, MAX_BYTES)))) {
        this.#add(path, marked(path));
      }
      if (this.files.size === MAX_FILES) {
        this.problems.set(".", `Only the first ${formatNumber(MAX_FILES)} files were read. Name a smaller root.`);
        break;
      }
    }
  }

  #add(path: string, mark: Foreign | undefined): void {
    this.files.add(path);
    for (let folder = posix.dirname(path); !this.folders.has(folder); folder = posix.dirname(folder))
      this.folders.add(folder);
    const language = languageOf(path);
    const start = language && orNothing(() => readStart(join(this.root, path)));
    if (!start) return;
    const kind = mark ?? (language !== "Markdown" && isGenerated(path, start.head) ? "generated" : undefined);
    if (kind) this.foreign.push({ path, kind });
    else this.sources.push({ path, language, bytes: start.bytes });
  }

  find(folder: string, ...names: string[]): string | undefined {
    return names.map((name) => posix.join(folder, name)).find((path) => this.files.has(path));
  }

  findAbove(folder: string, ...names: string[]): string | undefined {
    return upwards(folder).flatMap((each) => this.find(each, ...names) ?? [])[0];
  }

  text(path: string | undefined): string {
    return this.parse(path, (text) => text) ?? "";
  }

  /** A file that `parser` refuses is then among the problems. */
  parse<Value>(path: string | undefined, parser: (text: string) => Value): Value | undefined {
    if (path === undefined) return undefined;
    let text = "";
    try {
      const bytes = readInside(this.root, path, MAX_BYTES);
      if (!bytes && this.files.has(path)) throw new Error("it is larger than 1 MB");
      if (!bytes) return undefined;
      text = decodeText(bytes).text;
      return parser(text);
    } catch (error) {
      this.problems.set(path, describeFailure(error, text));
      return undefined;
    }
  }
}

function readStart(file: string): { head: string; bytes: number } {
  const handle = openSync(file, "r");
  try {
    return { head: decodeText(HEAD.subarray(0, readSync(handle, HEAD))).text, bytes: fstatSync(handle).size };
  } finally {
    closeSync(handle);
  }
}

/** Parsers quote the file, which may hold a secret, and the system names absolute paths. Neither is passed on. */
function describeFailure(error: unknown, text: string): string {
  const message = errorMessage(error);
  const offset = /at position (\d+)/.exec(message)?.[1];
  const line = offset ? positionAt(text, Number(offset)).line : (error as { line?: number }).line;
  const cause = error instanceof SyntaxError ? "it is not valid JSON" : message.replace(/:?\n[\s\S]*/, "");
  return quote(`Cannot be read${line ? ` at line ${line}` : ""}: ${isSystemError(error) ? errorCode(error) : cause}`);
}
