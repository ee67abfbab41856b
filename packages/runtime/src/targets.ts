import { posix } from "node:path";
import type { Atom, LineRange } from "@skillpress/model/atom";
import { append, groupBy, oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, type Manifest, type ManifestFile } from "@skillpress/model/formats/manifest";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { foldCase, idProblem, nameOf, scopeOf } from "@skillpress/model/ids";
import { sourcePath } from "@skillpress/model/layout";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import type { BuildSet } from "./build-set.ts";
import { absenceOf } from "./library/absence.ts";
import type { InstalledAtom } from "./library/join-manifests.ts";
import { formatLineRange, parseLineRange, refusePastEnd } from "./line-range.ts";

/** The lines that an anchor addresses. */
export interface Slice {
  path: string;
  anchor: string;
  lines: LineRange;
  /** The anchor is a line range, such as `L10-L40`, and not one of the file's own. */
  isRange?: true;
}

/** An atom, a slice, or both where the atom is only the first part of what the anchor addresses. */
export type Target = { atom: Atom; slice?: Slice } | { atom?: undefined; slice: Slice };

const MAX_LISTED = 8;

/** As `Targets.find`, and it refuses a line range that goes past the end of its file. */
export function findTarget(build: BuildSet, typed: string): Target {
  const target = findInManifest(build, typed);
  if (target.slice?.isRange) {
    const { path, lines } = target.slice;
    refusePastEnd(path, lines, decodeText(build.read(sourcePath(path))).text);
  }
  return target;
}

/** Of an id in a pack that is not among the builds, it says so. */
function findInManifest({ manifest, warnings }: BuildSet, typed: string): Target {
  try {
    return Targets.of(manifest).find(typed);
  } catch (error) {
    if (!(error instanceof SkillpressError) || error.code !== "unknown-target" || idProblem(typed)) throw error;
    if (manifest.atoms.some(({ id }) => scopeOf(id) === scopeOf(typed))) throw error;
    const { cause, hint } = absenceOf(typed, false, warnings);
    throw new SkillpressError(error.code, `There is no atom "${typed}": ${cause}.`, {
      hint: error.hint?.startsWith("Did you mean") ? error.hint : hint,
      details: error.details,
    });
  }
}

/** Finds what a person or an agent means by an id, a name, a source path, `path#anchor` or `path#L10-L40`. */
export class Targets {
  readonly #byId: Map<string, Atom>;
  readonly #bySource: Map<string, Atom[]>;
  readonly #files: Map<string, ManifestFile>;
  /** By the path of each identical copy of its file. */
  readonly #byCopy: Map<string, Atom>;
  #spellings: Map<string, Atom[]>[] | undefined;

  /** Shared by everything that reads one manifest, since indexing it takes longer than a query. */
  static readonly of = oncePerObject((manifest: Manifest) => new Targets(manifest));

  private constructor({ atoms, files }: Manifest) {
    this.#byId = new Map(atoms.map((atom) => [atom.id, atom]));
    this.#bySource = groupBy(atoms, ({ source }) => source.path);
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#byCopy = new Map(atoms.flatMap((atom) => (atom.copies ?? []).map((path) => [path, atom])));
  }

  find(typed: string): Target {
    // A file's name may itself hold a `#`.
    const whole = this.#atom(typed);
    if (whole) return { atom: whole };
    const hash = typed.lastIndexOf("#");
    const name = hash > 0 ? typed.slice(0, hash) : typed;
    const owner = this.#atom(name);
    if (!owner) throw this.#unknown(name);
    return this.#anchor(owner.source.path, typed.slice(hash + 1));
  }

  #atom(typed: string): Atom | undefined {
    const path = tidyPath(typed);
    const exact = this.#byId.get(typed) ?? this.#fileAtom(typed) ?? this.#fileAtom(path);
    if (exact) return exact;

    // Installing a pack never changes what a name already meant.
    let matches = this.#spelled(path);
    if (matches.every(pathInPack)) {
      const inFolder = this.#fileAtom(posix.join(path, "SKILL.md"));
      if (inFolder) return inFolder;
      const inSkills = this.#atomsInSkills(typed);
      if (matches.length === 0 || !inSkills.every(pathInPack)) matches = inSkills;
    }
    if (matches.length < 2) return matches[0];
    const candidates = matches.map(({ id }) => id);
    throw new SkillpressError("ambiguous-target", `"${typed}" could mean ${candidates.length} atoms.`, {
      hint: `Use an id: ${abridge(candidates, "or")}.`,
      details: { target: typed, candidates },
    });
  }

  /** The atoms that the strongest of the looser spellings gives. */
  #spelled(text: string): Atom[] {
    this.#spellings ??= [false, true].flatMap((installed) =>
      this.#indexSpellings([...this.#byId.values()].filter((atom) => Boolean(pathInPack(atom)) === installed)),
    );
    return this.#spellings.map((spellings) => spellings.get(foldCase(text))).find(Boolean) ?? [];
  }

  /** For a skill's name or id and then a path as that skill writes it: where that leads, for each skill of the name. */
  pathsInSkills(typed: string): string[][] {
    const [, name = "", written = ""] = /^((?:@[^/]+\/)?[^/]+)\/(.*)$/s.exec(typed.replaceAll("\\", "/")) ?? [];
    const skills = this.#spelled(name).filter(({ role }) => role === "skill");
    return skills.map(({ source }) => pathsFrom(posix.dirname(source.path), written));
  }

  #atomsInSkills(typed: string): Atom[] {
    const atomAt = (path: string): Atom | undefined =>
      this.#fileAtom(path) ?? this.#spelled(path).find(({ source }) => foldCase(source.path) === foldCase(path));
    return [...new Set(this.pathsInSkills(typed).flatMap((paths) => paths.map(atomAt).find(Boolean) ?? []))];
  }

  #fileAtom(path: string): Atom | undefined {
    const file = this.#files.get(path);
    return file ? this.#byId.get(file.atom) : this.#byCopy.get(path);
  }

  /** Looser spellings, strongest first: a skill's name wins over an agent's or a command's. */
  #indexSpellings(atoms: readonly Atom[]): Map<string, Atom[]>[] {
    const index = (spell: (atom: Atom) => unknown[]): Map<string, Atom[]> => {
      const spellings = new Map<string, Atom[]>();
      for (const atom of atoms) {
        const texts = spell(atom).filter((text) => typeof text === "string");
        for (const text of new Set(texts.map(foldCase))) append(spellings, text, atom);
      }
      return spellings;
    };
    return [
      index((atom) => (atom.role === "section" ? [atom.id] : [atom.id, atom.source.path, pathInPack(atom)])),
      index((atom) => (atom.role === "skill" ? [atom.name, nameOf(atom.id), folderInPack(atom)] : [])),
      index((atom) => (isCallable(atom) && !isOtherHosts(atom) ? [atom.name, nameOf(atom.id)] : [nameOf(atom.id)])),
      index((atom) => (isCallable(atom) && isOtherHosts(atom) ? [atom.name] : [])),
    ];
  }

  #anchor(path: string, typed: string): Target {
    const anchors = this.#files.get(path)?.anchors ?? {};
    const atoms = this.#bySource.get(path) ?? [];
    const known = [...new Set([...Object.keys(anchors), ...atoms.flatMap(({ source }) => source.anchor ?? [])])];
    const folded = foldCase(percentDecoded(typed));
    const anchor = known.includes(typed) ? typed : known.find((name) => foldCase(name) === folded);
    if (anchor === undefined) {
      const range = parseLineRange(path, typed);
      if (range) return { slice: { path, anchor: formatLineRange(range), lines: range, isRange: true } };
      const listing = known.length > 0 ? `It has ${abridge(known, "and")}.` : "It has no headings or markers.";
      throw new SkillpressError("unknown-anchor", `${path} has no anchor "${typed}".`, {
        hint: didYouMean(typed, known) ?? listing,
        details: { target: `${path}#${typed}` },
      });
    }

    const atom = atoms.find(({ source }) => source.anchor === anchor);
    if (atom && !Object.hasOwn(anchors, anchor)) return { atom };
    const lines = anchors[anchor];
    if (!Array.isArray(lines)) throw damagedBuild(`the lines of ${path}#${anchor} are not recorded`);
    const slice = { path, anchor, lines };
    if (!atom) return { slice };
    const goesOn = atoms.some(({ source }) => source.lines[0] > atom.source.lines[1] && source.lines[0] <= lines[1]);
    return goesOn ? { atom, slice } : { atom };
  }

  #unknown(typed: string): SkillpressError {
    const atoms = [...this.#byId.values()];
    const names = atoms.flatMap(({ id, role, name }) => (role === "skill" ? [id, name] : [id, nameOf(id)]));
    const spellings = [...names, ...this.#files.keys()].filter((name) => typeof name === "string");
    // The right name under a wrong scope or folder is too many edits away for a typing slip.
    const ending = `/${typed.startsWith("@") ? nameOf(typed) : typed}`;
    const elsewhere = spellings.filter((name) => name.endsWith(ending));
    const hint = elsewhere.length > 0 ? `Did you mean ${abridge(elsewhere, "or")}?` : didYouMean(typed, spellings);
    return new SkillpressError("unknown-target", `The build has no atom or compiled file "${typed}".`, {
      hint: hint ?? "The build's _index.xml lists the ids. Paths are relative to the root that was compiled.",
      details: { target: typed },
    });
  }
}

/** With forward slashes, and without `./` or a slash at the end. */
export function tidyPath(typed: string): string {
  return posix.normalize(typed.replaceAll("\\", "/")).replace(/\/$/, "");
}

/** Nearest first. A placeholder such as `{baseDir}` or `$PLUGIN_ROOT` stands for the folder or for one above it. */
function pathsFrom(folder: string, written: string): string[] {
  const rest = written.replace(/^(?:\$\w+|\$?\{[^/]+\}|<[^/]+>)\//, "");
  const parts = folder.split("/");
  const folders =
    rest === written ? [folder] : [...parts.map((_, up) => parts.slice(0, parts.length - up).join("/")), "."];
  return folders.map((start) => tidyPath(`${start}/${rest}`));
}

function pathInPack(atom: Atom): string | undefined {
  return (atom as Partial<InstalledAtom>).path_in_pack;
}

function folderInPack(skill: Atom): string | undefined {
  const path = pathInPack(skill);
  return path && posix.dirname(path);
}

export function abridge(names: readonly string[], conjunction: "and" | "or"): string {
  const quoted = names.slice(0, MAX_LISTED).map((name) => `"${name}"`);
  return listWords(names.length > MAX_LISTED ? [...quoted, `${names.length - MAX_LISTED} more`] : quoted, conjunction);
}

/** An anchor copied from a link or a browser has its non-ASCII letters escaped. */
function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function isCallable({ role }: Atom): boolean {
  return role === "agent" || role === "command";
}

const OTHER_HOSTS_FOLDERS: string[] = hostsWith("project")
  .filter((name) => name !== "claude-code")
  .map((name) => HOSTS[name].project.folder);

/** A project often keeps the same agent or command for several hosts, and its name should still mean one of them. */
function isOtherHosts({ source: { path } }: Atom): boolean {
  if (path.endsWith(HOSTS.copilot.endings.command)) return true;
  return path.split("/").some((folder) => OTHER_HOSTS_FOLDERS.includes(folder));
}
