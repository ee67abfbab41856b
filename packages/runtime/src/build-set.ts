import type { LineRange } from "@skillpress/model/atom";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { damagedBuild, type Manifest } from "@skillpress/model/formats/manifest";
import { isContainedPath, sourcePath } from "@skillpress/model/layout";
import type { DomainHooks } from "./hooks/hooks.ts";
import type { BuildIndex } from "./search/joined-index.ts";

/** One build among those that are searched together. */
export interface Part {
  build: OneBuild;
  /** Turns a path in that build into a path of the build set. */
  prefix: string;
  /** Its ids that another part has taken. */
  shadowed: ReadonlySet<string>;
}

/** What the runtime answers from: one build, or a build together with the installed packs. */
export interface BuildSet {
  /** Absolute. Paths are resolved against it. */
  readonly dir: string;
  /** Every atom and file. A packed build must be read whole for it, so prefer `atoms`. */
  readonly manifest: Manifest;
  readonly atoms: AtomLookup;
  readonly parts: readonly Part[];
  /** What every answer should say, such as that a pack was passed over. */
  readonly warnings: readonly string[];
  /** From the caller, never from a build. */
  readonly hooks: readonly DomainHooks[];
  read(path: string): Buffer;
}

export interface OneBuild extends BuildSet {
  readonly isPacked: boolean;
  searchIndex(): BuildIndex;
  /** Of the files that its checksums list. */
  paths(): string[];
}

/** Where an answer says that an atom's text is. Both paths are resolved against the build folder. */
export interface Address {
  /** Of a projection. */
  path: string;
  /** Only in the packed layout, where there is no file at `path`: the lines that the text was made from. */
  source_file?: { path: string; lines: LineRange };
}

/** The part that a path of the build set is in, and the path within that part. */
export function locate({ parts }: Pick<BuildSet, "parts">, path: string): { part: Part; inner: string } | undefined {
  const part = typeof path === "string" ? parts.findLast(({ prefix }) => path.startsWith(prefix)) : undefined;
  return part && { part, inner: path.slice(part.prefix.length) };
}

/** Takes the path of one of the atom's projections. */
export function addressOf(builds: BuildSet, id: string, path: string): Address {
  const { build, prefix } = partWith(builds, path);
  const source = build.isPacked ? build.atoms.atom(id)?.source : undefined;
  if (!source) return { path };
  const file = prefix + sourcePath(source.path);
  partWith(builds, file);
  return { path, source_file: { path: file, lines: source.lines } };
}

/** Callers open the paths that they are given, and a manifest may come from anyone. */
function partWith(builds: BuildSet, path: string): Part {
  const found = locate(builds, path);
  if (found && isContainedPath(found.inner)) return found.part;
  throw damagedBuild(`${found?.inner ?? path} is not a file inside ${found?.part.build.dir ?? builds.dir}`);
}
