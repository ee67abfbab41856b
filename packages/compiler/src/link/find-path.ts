import { posix } from "node:path";
import { append, groupBy, oncePerObject } from "@skillpress/model/collections";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { foldCase } from "@skillpress/model/ids";
import type { Corpus } from "../discover/corpus.ts";
import { baseName, childPath, folderOf } from "../discover/paths.ts";

interface FoundPath {
  path: string;
  /** Set when the file is there only if case is ignored, as it is not on Linux. */
  wrongCase?: true;
}

const HOST_VARIABLES = hostsWith("variables").flatMap((name) => Object.values(HOSTS[name].variables));
/** The ways in which skills spell "my own folder". */
const ROOT_VARIABLE = new RegExp(
  String.raw`^(?:@(?=\.{0,2}/|[\w-]+/.*\.\w+$)|\$\{?(?:${HOST_VARIABLES.join("|")}|SKILL_DIR|SKILL_ROOT)\}?/|\{(?:baseDir|skill[-_]?(?:dir|root))\}/)`,
  "i",
);

/** Splits `path#anchor`, and undoes what a URL or a habit adds to a path. */
export function splitTarget(target: string): { path: string; anchor?: string } {
  const [, path = "", anchor] = /^([^#?]*)[^#]*(?:#(.*))?$/s.exec(target) ?? [];
  return {
    path: decode(path)
      .replaceAll("\\", "/")
      .replace(ROOT_VARIABLE, "")
      .replace(/:\d[\d-]*$/, ""),
    anchor: anchor ? decode(anchor) : undefined,
  };
}

function decode(text: string): string {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A path with an empty part, `.` or `..`. */
const NEEDS_TIDYING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** The first name in a path, unless a later `..` may undo it. */
const FIRST_NAME = /^(?:\.{0,2}\/)*(?!\.{1,2}(?:\/|$))([^/]+)(?=\/|$)(?!.*\/\.\.(?:\/|$))/s;

const byEnding = oncePerObject((paths: readonly string[]) => {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const parts = path.split("/");
    for (let first = 1; first < parts.length - 1; first++) append(groups, parts.slice(first).join("/"), path);
  }
  return groups;
});

/** Finds the file that a path in a source means. */
export class PathFinder {
  readonly #byFoldedPath: Map<string, string[]>;
  readonly #byName: Map<string, string[]>;
  readonly #names: Set<string>;
  /** A file's citations are followed one after another. */
  #last: { from: string; bases: string[] } | undefined;

  constructor(readonly corpus: Corpus) {
    const paths = corpus.paths();
    this.#byFoldedPath = groupBy(paths, foldCase);
    this.#byName = groupBy(paths, (path) => foldCase(baseName(path)));
    this.#names = new Set(corpus.names().map(foldCase));
  }

  /** What a path may mean: from the file, its skill, its plugin, then the root. None lies outside the root. */
  candidates(from: string, written: string): string[] {
    const bases = this.#basesOf(from);
    if (!NEEDS_TIDYING.test(written)) return bases.map((base) => childPath(base, written));
    return bases
      .map((base) => posix.join(base || ".", written).replace(/\/$|^\.\/?$/, ""))
      .filter((path) => path !== ".." && !path.startsWith("../"));
  }

  #basesOf(from: string): string[] {
    if (this.#last?.from !== from) {
      const { skill, plugin } = this.corpus.place(from);
      const folders = [from, this.corpus.realPath(from), skill ?? from].map(folderOf);
      this.#last = { from, bases: [...new Set([...folders, plugin?.folder ?? "", ""])] };
    }
    return this.#last.bases;
  }

  find(from: string, written: string): FoundPath | undefined {
    // Most paths in backticks are in the user's project, and start with a name that the corpus has nowhere.
    const start = FIRST_NAME.exec(written)?.[1];
    if (start !== undefined && !this.#names.has(foldCase(start))) return undefined;
    const candidates = this.candidates(from, written);
    const exact = candidates.find((path) => this.corpus.exists(path));
    if (exact !== undefined) return { path: exact };
    for (const candidate of candidates) {
      const path = this.namesakes(candidate).length > 0 && this.#byFoldedPath.get(foldCase(candidate))?.[0];
      if (path) return path.normalize("NFC") === candidate.normalize("NFC") ? { path } : { path, wrongCase: true };
    }
    return undefined;
  }

  /** The files anywhere in the corpus that have the same name. */
  namesakes(written: string): string[] {
    return this.#byName.get(foldCase(baseName(written))) ?? [];
  }

  /** The files whose paths end in one of two parts or more. */
  endingIn(written: string): string[] {
    return byEnding(this.namesakes(written)).get(written) ?? [];
  }
}
