import { existsSync, realpathSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { AtomLookup } from "@skillpress/model/atom-lookup";
import { stateOf } from "@skillpress/model/build-folder";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, type Manifest } from "@skillpress/model/formats/manifest";
import { INSTALLED_FOLDER, type InstalledPack } from "@skillpress/model/installed";
import { MANIFEST_FILE, sourcePath } from "@skillpress/model/layout";
import { isOutdated, onLatestBuild } from "@skillpress/model/on-latest-build";
import { Build } from "../build.ts";
import { type BuildSet, locate, type Part } from "../build-set.ts";
import type { DomainHooks } from "../hooks/hooks.ts";
import { findPacks } from "./find-packs.ts";
import { InstalledAtoms, joinAtoms, joinManifests, type PackPart } from "./join-atoms.ts";
import { shadowedIds } from "./shadowed.ts";

type Open = (dir: string) => Build;

/**
 * A build and the packs installed beside or above it, as one corpus. Paths into a pack are relative to the build,
 * like its own. A project with packs and no build has no folder for them to start from, so there they are absolute.
 */
export class Library implements BuildSet {
  readonly dir: string;
  /** Absent in a project that has only installed packs. */
  readonly own: Build | undefined;
  readonly packs: readonly PackPart[];
  readonly parts: readonly Part[];
  readonly warnings: string[] = [];
  readonly #open: Open;
  readonly #revision: string;
  readonly #installed: readonly InstalledAtoms[];
  #manifest: Manifest | undefined;
  #atoms: AtomLookup | undefined;

  constructor(
    dir: string,
    readonly hooks: readonly DomainHooks[] = [],
    open: Open = (folder) => new Build(folder, hooks),
  ) {
    this.dir = resolve(dir);
    this.#open = open;
    const { project, packs, revision } = survey(this.dir);
    this.#revision = revision;
    // Any other folder without a build is more likely a slip than a wish for the packs alone.
    const mayBeAbsent =
      packs.length > 0 &&
      (["dist", INSTALLED_FOLDER].includes(basename(this.dir)) ||
        (this.dir === project && !existsSync(join(project, "dist", MANIFEST_FILE))));
    try {
      this.own = open(dir);
    } catch (error) {
      if (!(mayBeAbsent && error instanceof SkillpressError && error.code === "no-build")) throw error;
    }
    this.packs = this.#openPacks(project, packs);
    this.#installed = this.packs.map((pack) => new InstalledAtoms(pack));
    this.parts = [...(this.own?.parts ?? []), ...this.packs];
    if (this.parts.length > 0) return;
    throw new SkillpressError("no-build", `There is no build in ${this.dir}, and no installed pack can be read.`, {
      hint: this.warnings.join(" "),
      exitCode: 2,
    });
  }

  get manifest(): Manifest {
    if (this.own && this.packs.length === 0) return this.own.manifest;
    this.#manifest ??= joinManifests([this.own?.manifest ?? [], this.#installed.map((pack) => pack.manifest())].flat());
    return this.#manifest;
  }

  get atoms(): AtomLookup {
    if (this.own && this.packs.length === 0) return this.own.atoms;
    this.#atoms ??= joinAtoms([this.own?.atoms ?? [], this.#installed].flat());
    return this.#atoms;
  }

  /** Whether there has been a build, an install or a removal since it was opened. */
  get outdated(): boolean {
    return survey(this.dir).revision !== this.#revision;
  }

  /** This library while it is current, else the one that replaced it. */
  latest(): Library {
    return this.outdated ? new Library(this.dir, this.hooks, this.#open) : this;
  }

  read(path: string): Buffer {
    for (const { folder, build } of this.packs) {
      // Where `sourcePath` puts the source path of an installed atom.
      const start = sourcePath(`${folder}/`);
      if (typeof path === "string" && path.startsWith(start)) return build.read(path.slice(start.length));
    }
    const found = locate(this, path);
    if (!found) throw damagedBuild(`${path} is missing, or is not a file inside ${this.dir}`);
    return found.part.build.read(found.inner);
  }

  #openPacks(project: string, installed: readonly InstalledPack[]): PackPart[] {
    if (installed.length === 0) return [];
    const ownName = this.own?.name;
    const opened = installed.flatMap((pack) => {
      const build = this.#openPack(project, pack);
      return build && build.name !== ownName ? { name: pack.name, folder: pack.build, build } : [];
    });
    const shadowed = shadowedIds(this.own, opened);
    // From behind a link, `..` leads one way for the system and another for a program that joins paths.
    const isRelative = this.own && join(realpathSync(project), relative(project, this.dir)) === realpathSync(this.dir);
    return opened.map((pack, at) => ({
      ...pack,
      prefix: `${(isRelative ? relative(this.dir, pack.build.dir) : pack.build.dir).replaceAll(sep, "/")}/`,
      shadowed: shadowed[at] as Set<string>,
    }));
  }

  /** One bad pack does not take the others with it. */
  #openPack(project: string, { name, folder, build, fromSources }: InstalledPack): Build | undefined {
    const dir = join(project, build);
    if (fromSources && !(existsSync(dir) && realpathSync(dir) === join(realpathSync(project), build))) {
      this.warnings.push(`${name} is installed as sources and is not built yet. Run \`skillpress install\`.`);
      return undefined;
    }
    try {
      const opened = this.#open(dir);
      opened.refuseDamaged();
      return opened;
    } catch (error) {
      if (!(error instanceof SkillpressError) || isOutdated(error)) throw error;
      const fix = error.code === "newer-format" ? error.hint : `Remove ${folder} and run \`skillpress install\`.`;
      this.warnings.push(`The installed pack ${name} is passed over. ${error.message} ${fix}`);
      return undefined;
    }
  }
}

/** Answers from a folder's library, and starts again if a rebuild gets in the way. So `use` must print nothing. */
export function withLibrary<Result>(
  { dir, hooks }: { dir: string; hooks?: readonly DomainHooks[] },
  use: (library: Library) => Result,
): Result {
  return onLatestBuild(() => use(new Library(dir, hooks)));
}

function survey(dir: string): ReturnType<typeof findPacks> & { revision: string } {
  const found = findPacks(dir);
  const folders = [dir, ...found.packs.map(({ build }) => join(found.project, build))];
  return { ...found, revision: folders.map((folder) => `${folder} ${stateOf(folder)}`).join("\n") };
}
