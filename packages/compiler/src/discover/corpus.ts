import { groupBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { formatNumber, sortByText } from "@skillpress/model/text";
import type { LeftOut } from "../api.ts";
import { CONFIG_FILES } from "../config/settings.ts";
import type { Artifact } from "../emit/artifact.ts";
import { LIMITS } from "../limits.ts";
import type { SourceEdit } from "../lower/unit.ts";
import { placeDeclaredFiles } from "./declared-files.ts";
import type { FileSystem } from "./file-system.ts";
import { GENERATED, GeneratedFiles } from "./generated.ts";
import { recogniseHostFiles } from "./host-files.ts";
import { baseName, folderOf } from "./paths.ts";
import { type Place, placeFiles } from "./place.ts";
import { inShippedSkills } from "./shipped-skills.ts";
import { type SourceTree, unreadable, walk } from "./walk.ts";

/** What a corpus knows without reading any file, as JSON. */
export interface SavedCorpus extends Pick<SourceTree, "leftOut"> {
  files: string[];
  /** Each path behind a symlink, with its real one. */
  links: [string, string][];
  folders: string[];
  reasons: [string, string][];
  /** In the order of `files`. */
  places: Place[];
}

/** The files of a repo that a build may use, and why the others are left out. */
export class Corpus {
  readonly diagnostics: Diagnostic[];
  readonly generated: GeneratedFiles;
  readonly #tree: SourceTree;
  readonly #reasons = new Map<string, string>();
  readonly #contents = new Map<string, Artifact | undefined>();
  /** The templates that rendering changed or refused. */
  readonly rendered = new Map<string, { edits: SourceEdit[]; faults: Diagnostic[] }>();
  readonly #transformed = new Map<string, Artifact>();
  /** Each template's path, by that of the file it makes. They differ only by a suffix. */
  templates: ReadonlyMap<string, string> = new Map();
  #places = new Map<string, Place>();
  #paths: string[] | undefined;
  #links: Map<string, string[]> | undefined;

  constructor(
    public fileSystem: FileSystem,
    saved?: SavedCorpus,
  ) {
    this.#tree = saved ? restoredTree(saved) : walk(fileSystem);
    this.diagnostics = this.#tree.diagnostics;
    this.generated = this.#tree.generated;
    for (const { path, reason } of this.#tree.leftOut) this.#reasons.set(path, reason);
    for (const [path, reason] of saved?.reasons ?? []) this.#reasons.set(path, reason);
    saved?.places.forEach((place, index) => void this.#places.set(saved.files[index] as string, place));
  }

  save(): SavedCorpus {
    const { files, folders, leftOut } = this.#tree;
    return {
      files: [...files.keys()],
      links: [...files].filter(([path, real]) => path !== real),
      folders: [...folders],
      leftOut,
      reasons: [...this.#reasons],
      places: [...files.keys()].map((path) => this.place(path)),
    };
  }

  /** Forgets what it has read. `fileSystem` must list the same files. */
  readAfresh(fileSystem: FileSystem): void {
    this.fileSystem = fileSystem;
    this.#contents.clear();
  }

  /** A real path, and each that leads there through a symlink. */
  pathsTo(real: string): string[] {
    this.#links ??= groupBy(
      [...this.#tree.files.keys()].filter((path) => this.realPath(path) !== path),
      (path) => this.realPath(path),
    );
    return [real, ...(this.#links.get(real) ?? [])];
  }

  /** Applies the configuration's patterns, and works out where each file stands. */
  arrange({ include, exclude }: { include: string[]; exclude: string[] }): void {
    const [included, excluded] = [patternMatcher(include), patternMatcher(exclude)];
    if (exclude.length > 0) {
      for (const [path, real] of this.#tree.files) {
        if (excluded.ignores(path) || excluded.ignores(real)) this.leaveOut(path, "excluded by the configuration");
      }
    }
    for (const path of inShippedSkills(this.paths(), (record) => this.read(record))) {
      if (!included.ignores(path)) this.leaveOut(path, "installed by `skillpress skills install`");
    }
    const shipped = this.#setGeneratedAside();
    this.#places = placeFiles(this.paths(), (path) => this.read(path));
    for (const path of shipped) delete this.#places.get(path)?.role;
    for (const [path, place] of include.length > 0 ? this.#places : []) {
      if (place.role === "other" && included.ignores(path)) place.role = "document";
    }
    recogniseHostFiles(this.#places, (path) => this.read(path));
    placeDeclaredFiles(this);
  }

  /** A template with a suffix takes the place of the file that it makes. */
  setTemplates(templates: ReadonlyMap<string, string>): void {
    this.templates = templates;
    for (const [path, template] of templates) {
      if (path === template) continue;
      this.#tree.files.set(path, this.realPath(template));
      this.leaveOut(template, `the template of ${path}`);
    }
    this.#tree.files = new Map(sortByText([...this.#tree.files], ([path]) => path));
    this.#paths = undefined;
  }

  /** Leaves out generated files, but for those in a skill that someone wrote, which ship with it uncompiled. */
  #setGeneratedAside(): string[] {
    const outputs = new Set(this.generated.outputs());
    if (outputs.size === 0) return [];
    const isGenerated = (path: string): boolean => outputs.has(this.realPath(path));
    const places = placeFiles(this.paths(), (path) => this.read(path));
    const generated = this.paths().filter(isGenerated);
    for (const path of generated) if (isGenerated(places.get(path)?.skill ?? path)) this.leaveOut(path, GENERATED);
    return generated;
  }

  /** The files that have not been left out, in byte order. */
  paths(): readonly string[] {
    this.#paths ??= [...this.#tree.files.keys()].filter((path) => !this.#reasons.has(path));
    return this.#paths;
  }

  has(path: string): boolean {
    return this.#tree.files.has(path) && !this.#reasons.has(path);
  }

  /** Whether there is a file or folder at a path, even one that is left out. */
  exists(path: string): boolean {
    if (this.#tree.files.has(path) || this.#tree.folders.has(path) || this.#reasons.has(path)) return true;
    // A folder that is left out was not entered, so it lies directly in the nearest one that was.
    let folder = path;
    while (folder !== "" && !this.#tree.folders.has(folderOf(folder))) folder = folderOf(folder);
    return this.#reasons.has(`${folder}/`);
  }

  /** The name of every file and folder, even one that is left out. */
  names(): string[] {
    const { files, folders, leftOut } = this.#tree;
    const paths = [...files.keys(), ...folders, ...leftOut.map(({ path }) => path.replace(/\/$/, ""))];
    return [...new Set(paths.map(baseName))];
  }

  /** Differs from `path` behind a symlink. */
  realPath(path: string): string {
    return this.#tree.files.get(path) ?? path;
  }

  place(path: string): Place {
    return this.#places.get(path) ?? {};
  }

  /** The first reason given for a path stands. */
  leaveOut(path: string, reason: string): void {
    if (!this.#reasons.has(path)) this.#reasons.set(path, reason);
    this.#paths = undefined;
  }

  takeBack(path: string): void {
    this.#reasons.delete(path);
    this.#paths = undefined;
  }

  leftOut(): LeftOut[] {
    return [...this.#reasons].map(([path, reason]) => ({ path, reason }));
  }

  read(path: string): Uint8Array | undefined {
    return this.load(path)?.content as Uint8Array | undefined;
  }

  /** As it is in the repo, whatever a transform has made of it. */
  readAsWritten(path: string): Uint8Array | undefined {
    return this.#loadAsWritten(path)?.content as Uint8Array | undefined;
  }

  /** Has `read` and `load` give a transformed text. */
  replaceText(path: string, text: string): void {
    this.#transformed.set(path, { ...this.#loadAsWritten(path), content: Buffer.from(text) });
  }

  load(path: string): Artifact | undefined {
    return this.#transformed.get(path) ?? this.#loadAsWritten(path);
  }

  /** Reads a file once. One that cannot be read is reported and left out. */
  #loadAsWritten(path: string): Artifact | undefined {
    const real = this.#tree.files.get(path);
    if (real === undefined) return undefined;
    if (!this.#contents.has(real)) this.#contents.set(real, this.#loadFromFileSystem(path, real));
    return this.#contents.get(real);
  }

  #loadFromFileSystem(path: string, real: string): Artifact | undefined {
    const { role = "other", plainRole, isPrimeSource } = this.place(path);
    const isSource = plainRole ? plainRole === "document" : role !== "other";
    // Without its configuration, a build would publish what that excludes.
    const isNeeded = isSource || isPrimeSource || CONFIG_FILES.some((name) => name === path);
    const severity = isNeeded ? "error" : "warning";
    const at = { file: path, ...FILE_START };
    try {
      const { size, executable } = this.fileSystem.stat(real);
      if (size <= LIMITS.assetBytes) return { content: this.fileSystem.read(real), ...(executable && { executable }) };
      this.leaveOut(path, "too large");
      this.diagnostics.push(
        diagnostic(severity, at, {
          rule: "input/too-large",
          message: `The file is over the limit of ${formatNumber(LIMITS.assetBytes)} bytes, so it is left out.`,
          hint: "Host it elsewhere, or name it under `exclude` in skillpress.yaml.",
        }),
      );
    } catch (error) {
      this.leaveOut(path, "unreadable");
      this.diagnostics.push(diagnostic(severity, at, unreadable(error)));
    }
    return undefined;
  }
}

function restoredTree({ files, links, folders, leftOut }: SavedCorpus): SourceTree {
  const real = new Map<string, string>();
  for (const path of files) real.set(path, path);
  for (const [path, target] of links) real.set(path, target);
  return { files: real, folders: new Set(folders), leftOut, diagnostics: [], generated: new GeneratedFiles() };
}
