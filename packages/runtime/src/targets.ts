import { posix } from "node:path";
import type { Atom, LineRange } from "@skillpress/model/atom";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { foldCase, idProblem, nameOf, scopeOf } from "@skillpress/model/ids";
import { sourcePath } from "@skillpress/model/layout";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords, sortByText } from "@skillpress/model/text";
import type { BuildSet } from "./build-set.ts";
import { absenceOf } from "./library/absence.ts";
import type { InstalledAtom } from "./library/join-atoms.ts";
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

/** What a text may be of an atom, strongest first: a skill's name wins over an agent's or a command's. */
const SPELLINGS: ((atom: Atom) => unknown[])[] = [
  (atom) => (atom.role === "section" ? [atom.id] : [atom.id, atom.source.path, pathInPack(atom)]),
  (atom) => (atom.role === "skill" ? [atom.name, nameOf(atom.id), folderInPack(atom)] : []),
  (atom) => (isCallable(atom) && !isOtherHosts(atom) ? [atom.name, nameOf(atom.id)] : [nameOf(atom.id)]),
  (atom) => (isCallable(atom) && isOtherHosts(atom) ? [atom.name] : []),
];

/** As `lookUpTarget`, and it refuses what it does not find. */
export function findTarget(build: BuildSet, typed: string): Target {
  const target = lookUpTarget(build, typed);
  if (target) return target;
  throw unknownTarget(build, typed);
}

/** As `Targets.lookUp`, and it refuses a line range that goes past the end of its file. */
export function lookUpTarget(build: BuildSet, typed: string): Target | undefined {
  const target = new Targets(build).lookUp(typed);
  if (target?.slice?.isRange) {
    const { path, lines } = target.slice;
    refusePastEnd(path, lines, decodeText(build.read(sourcePath(path))).text);
  }
  return target;
}

/** Of an id in a pack that is not among the builds, it says so. */
export function unknownTarget(build: BuildSet, typed: string): SkillpressError {
  const error = new Targets(build).unknown(typed);
  if (idProblem(typed) || build.atoms.hasScope(scopeOf(typed))) return error;
  const { cause, hint } = absenceOf(typed, false, build.warnings);
  return new SkillpressError(error.code, `There is no atom "${typed}": ${cause}.`, {
    hint: error.hint?.startsWith("Did you mean") ? error.hint : hint,
    details: error.details,
  });
}

/** The atoms that were compiled from a file, by id. */
export function atomsInFile(atoms: AtomLookup, path: string): Atom[] {
  const isInFile = ({ source }: Atom): boolean => source.path === path;
  const wholes = atoms.named(path).filter(isInFile);
  const parts = wholes.flatMap(({ id }) => atoms.partsOf(id).filter(isInFile));
  return sortByText([...new Set([...wholes, ...parts])], ({ id }) => id);
}

/** Finds what a person or an agent means by an id, a name, a source path, `path#anchor` or `path#L10-L40`. */
export class Targets {
  readonly #atoms: AtomLookup;

  constructor(private readonly build: BuildSet) {
    this.#atoms = build.atoms;
  }

  lookUp(typed: string): Target | undefined {
    // A file's name may itself hold a `#`.
    const whole = this.#atom(typed);
    if (whole) return { atom: whole };
    const name = withoutAnchor(typed);
    const owner = name === typed ? undefined : this.#atom(name);
    return owner && this.#anchor(owner.source.path, typed.slice(name.length + 1));
  }

  #atom(typed: string): Atom | undefined {
    const path = tidyPath(typed);
    const exact = this.#atoms.atom(typed) ?? this.#fileAtom(typed) ?? this.#fileAtom(path);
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
    const named = [text, ...(text.startsWith("@") ? [nameOf(text)] : [])].flatMap((name) => this.#atoms.named(name));
    const folded = foldCase(text);
    const isText = (spelling: unknown): boolean => typeof spelling === "string" && foldCase(spelling) === folded;
    const readings = [false, true].flatMap((isInstalled) => {
      const atoms = [...new Set(named)].filter((atom) => Boolean(pathInPack(atom)) === isInstalled);
      return SPELLINGS.map((spell) => atoms.filter((atom) => spell(atom).some(isText)));
    });
    return readings.find((atoms) => atoms.length > 0) ?? [];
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
    const file = this.#atoms.file(path);
    return file ? this.#atoms.atom(file.atom) : this.#atoms.named(path).find(({ copies }) => copies?.includes(path));
  }

  #anchor(path: string, typed: string): Target {
    const anchors = this.#atoms.file(path)?.anchors ?? {};
    const atoms = atomsInFile(this.#atoms, path);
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

  /** The refusal of what `lookUp` does not find. Its hint takes every atom to work out. */
  unknown(target: string): SkillpressError {
    const typed = withoutAnchor(target);
    const { atoms, files } = this.build.manifest;
    const names = atoms.flatMap(({ id, role, name }) => (role === "skill" ? [id, name] : [id, nameOf(id)]));
    const spellings = [...names, ...files.map(({ path }) => path)].filter((name) => typeof name === "string");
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

function withoutAnchor(typed: string): string {
  const hash = typed.lastIndexOf("#");
  return hash > 0 ? typed.slice(0, hash) : typed;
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
