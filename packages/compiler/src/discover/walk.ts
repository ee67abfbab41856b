import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic, FILE_START, type Finding } from "@skillpress/model/diagnostic";
import { errorCode, errorMessage } from "@skillpress/model/error";
import { GitIgnore } from "@skillpress/model/git-ignore";
import {
  CHECKSUMS_FILE,
  GENERATED_RECORD_FILE,
  GENERATED_STAGING_FILE,
  INDEX_FILE,
  JOURNAL_FILE,
  PACK_FILE,
} from "@skillpress/model/layout";
import { compareText, sortByText } from "@skillpress/model/text";
import type { LeftOut } from "../api.ts";
import type { EntryType, FileSystem } from "./file-system.ts";
import { GENERATED, GeneratedFiles } from "./generated.ts";
import { childPath, folderOf, isWithin } from "./paths.ts";
import { hasSecretName } from "./secrets.ts";

export interface SourceTree {
  /** Each file's path to its real path, which differs behind a symlink. In byte order. */
  files: Map<string, string>;
  folders: Set<string>;
  leftOut: LeftOut[];
  diagnostics: Diagnostic[];
  generated: GeneratedFiles;
}

export const IGNORED = { byPattern: "named in .gitignore", byGit: "ignored by git" } as const;

const SKIPPED_FOLDERS = new Map([
  ["node_modules", "installed packages"],
  [".primes", "installed packs"],
  ["__MACOSX", "archive metadata"],
]);

/** Swap, lock and backup files of Vim, Emacs, Kate and the JetBrains editors. */
const EDITOR_FILE = /^\..+\.(?:sw[m-px]|kate-swp)$|^\.#|^#.+#$|~$|___jb_(?:tmp|old)___$/;

/** A repo that installs Skillpress from a tarball commits it, and a skill at the root must not ship it. */
const OWN_TARBALL = /^skillpress-\d.*\.tgz$/;

const LINK_FAULTS = {
  dangling: { message: "The symlink points at nothing, so it is skipped.", hint: "Mend or remove the link." },
  loop: {
    message: "The symlink leads round in a loop, so it is skipped.",
    hint: "Point it at a file or a sibling folder.",
  },
  outside: { message: "The symlink leads out of the root, so it is skipped.", hint: "Copy its target into the repo." },
  skipped: { message: "The symlink leads to something that is left out, so it is too.", hint: "Commit its target." },
} as const;

/** Lists what a build may read. Symlinks come last, so that a target is known to be readable before it is followed. */
export function walk(fileSystem: FileSystem): SourceTree {
  return new Walker(fileSystem).run();
}

class Walker {
  readonly #files = new Map<string, string>();
  readonly #folders = new Set<string>();
  readonly #leftOut: LeftOut[] = [];
  readonly #diagnostics: Diagnostic[] = [];
  readonly #links: string[] = [];
  readonly #ignore = new GitIgnore();
  /** For each folder, all that git ignores in its repository. Without that, the `.gitignore` files decide. */
  readonly #ignoredByGit = new Map<string, ReadonlySet<string> | undefined>();
  readonly #generated = new GeneratedFiles();

  constructor(readonly fileSystem: FileSystem) {}

  run(): SourceTree {
    const pending = [""];
    for (const folder of pending) pending.push(...this.#list(folder));
    const folderLinks = this.#links.sort(compareText).flatMap((link) => this.#follow(link));
    // A folder link shows real files and file links, never other folder links: each is followed once.
    const visible = { files: [...this.#files], folders: [...this.#folders] };
    for (const { link, target } of folderLinks) {
      const through = (path: string): string => link + path.slice(target.length);
      for (const [path, real] of visible.files) if (isWithin(target, path)) this.#files.set(through(path), real);
      for (const path of visible.folders) if (isWithin(target, path)) this.#folders.add(through(path));
    }
    return {
      files: new Map(sortByText([...this.#files], (entry) => entry[0])),
      folders: this.#folders,
      leftOut: this.#leftOut,
      diagnostics: this.#diagnostics,
      generated: this.#generated,
    };
  }

  /** Takes in a folder's files, and returns the folders below it. */
  #list(folder: string): string[] {
    let entries: ReturnType<FileSystem["list"]>;
    let record: Uint8Array | undefined;
    try {
      entries = this.fileSystem.list(folder);
      if (folder !== "" && isEarlierOutput(entries.map(({ name }) => name))) {
        this.#leftOut.push({ path: `${folder}/`, reason: "an earlier build or release" });
        return [];
      }
      this.#learnIgnored(folder, entries);
      if (entries.some(({ name, type }) => name === GENERATED_RECORD_FILE && type === "file")) {
        record = this.fileSystem.read(childPath(folder, GENERATED_RECORD_FILE));
      }
    } catch (error) {
      this.#skip(folder || ".", "unreadable", unreadable(error));
      return [];
    }
    if (record) this.#generated.add(folder, record);
    this.#folders.add(folder);
    const ignoredByGit = this.#ignoredByGit.get(folder);
    const below: string[] = [];
    for (const { name, type } of entries) {
      if (name === ".git") continue;
      const path = childPath(folder, name);
      const reason = this.#reasonToSkip(path, name, type, ignoredByGit);
      if (reason) this.#leftOut.push({ path: type === "folder" ? `${path}/` : path, reason });
      else if (type === "folder") below.push(path);
      else if (type === "link") this.#links.push(path);
      else this.#files.set(path, path);
    }
    return below;
  }

  #learnIgnored(folder: string, entries: ReturnType<FileSystem["list"]>): void {
    const isTop = folder === "" || entries.some(({ name }) => name === ".git");
    const listed = isTop ? this.fileSystem.ignored(folder) : undefined;
    const own = listed && new Set(listed.map((path) => childPath(folder.normalize("NFC"), path.replace(/\/$/, ""))));
    this.#ignoredByGit.set(folder, isTop ? own : this.#ignoredByGit.get(folderOf(folder)));

    const files = entries.some(({ name, type }) => name === ".gitignore" && type === "file") ? [".gitignore"] : [];
    // Git may be absent, or refuse another user's repository. What is private must stay so.
    if (isTop && !listed && entries.some(({ name, type }) => name === ".git" && type === "folder")) {
      const excludes = this.fileSystem.follow(childPath(folder, ".git/info/exclude"));
      if (typeof excludes !== "string" && excludes.type === "file") files.unshift(".git/info/exclude");
    }
    const texts = files.map((file) => decodeText(this.fileSystem.read(childPath(folder, file))).text);
    if (texts.length > 0) this.#ignore.add(folder, texts.join("\n"));
  }

  #reasonToSkip(path: string, name: string, type: EntryType, ignoredByGit?: ReadonlySet<string>): string | undefined {
    if (SKIPPED_FOLDERS.has(name)) return SKIPPED_FOLDERS.get(name);
    if (name === GENERATED_RECORD_FILE || name === GENERATED_STAGING_FILE) return GENERATED;
    if (type === "folder" && this.#generated.isInPackage(path)) return GENERATED;
    const isIgnored = ignoredByGit?.has(path.normalize("NFC"));
    if (isIgnored !== false && this.#ignore.ignores(path, type === "folder")) return IGNORED.byPattern;
    if (isIgnored) return IGNORED.byGit;
    if (hasSecretName(name)) return "may hold secrets";
    if (name === ".DS_Store" || name.startsWith("._")) return "file system metadata";
    if (type !== "folder" && EDITOR_FILE.test(name)) return "an editor's temporary file";
    if (OWN_TARBALL.test(path)) return "the Skillpress package";
    return type === "special" ? "not a regular file" : undefined;
  }

  /** Takes in a link to a file; returns a link to a folder. */
  #follow(link: string): { link: string; target: string }[] {
    const target = this.fileSystem.follow(link);
    let fault: keyof typeof LINK_FAULTS = "skipped";
    if (typeof target === "string") fault = target;
    else if (this.#generated.isInPackage(target.path)) {
      this.#leftOut.push({ path: target.type === "folder" ? `${link}/` : link, reason: GENERATED });
      return [];
    } else if (isWithin(target.path, link)) fault = "loop";
    else if (this.#folders.has(target.path)) return [{ link, target: target.path }];
    else if (this.#files.has(target.path)) {
      this.#files.set(link, target.path);
      return [];
    }
    this.#skip(link, "a symlink that cannot be followed", { rule: "input/symlink-skipped", ...LINK_FAULTS[fault] });
    return [];
  }

  #skip(path: string, reason: string, finding: Finding): void {
    this.#leftOut.push({ path, reason });
    this.#diagnostics.push(diagnostic("warning", { file: path, ...FILE_START }, finding));
  }
}

function isEarlierOutput(names: string[]): boolean {
  const isRelease = names.includes(CHECKSUMS_FILE) && names.includes(PACK_FILE);
  return isRelease || names.includes(INDEX_FILE) || names.includes(JOURNAL_FILE);
}

export function unreadable(error: unknown): Finding {
  return {
    rule: "input/unreadable",
    message: `It cannot be read (${errorCode(error) ?? errorMessage(error)}).`,
    hint: "Check its permissions, or name it in .gitignore.",
  };
}
