import { countSeverity, type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { loadManifest } from "@skillpress/model/formats/packed/packed-build";
import { findInstalled, INSTALLED_FOLDER, type InstalledPack } from "@skillpress/model/installed";
import { isContainedPath, MANIFEST_FILE, PACK_FILE, sourcePath } from "@skillpress/model/layout";
import { plural } from "@skillpress/model/text";
import type { CompileResult } from "../api.ts";
import { readManifests } from "../config/read-manifests.ts";
import type { FileSystem } from "../discover/file-system.ts";
import type { Artifacts } from "../emit/artifact.ts";
import { components } from "../validate/components.ts";

export interface LoadedPack extends InstalledPack {
  manifest: Manifest;
  /** The folder that its source paths start from, relative to the root. */
  sources: string;
  readSource(path: string): Uint8Array | undefined;
  /** Of a pack that was compiled from its sources. */
  artifacts?: Artifacts;
}

/** What a build links against. */
export interface Installed {
  /** By name. */
  packs: LoadedPack[];
  diagnostics: Diagnostic[];
}

/** Compiles a folder of sources against the packs that are loaded so far. */
type CompilePack = (fileSystem: FileSystem, folder: string, others: Installed) => Promise<CompileResult>;

/**
 * Reads the packs in `.primes/`. One that ships only sources is compiled in memory, so that no earlier run
 * can change a build. One that cannot be read is reported and passed over.
 */
export async function loadInstalled(fileSystem: FileSystem, compile: CompilePack): Promise<Installed> {
  const loaded = new Map<InstalledPack, LoadedPack>();
  const diagnostics: Diagnostic[] = [];
  const warn = (file: string, message: string, hint: string): void =>
    void diagnostics.push(
      diagnostic("warning", { file, ...FILE_START }, { rule: "input/unreadable-pack", message, hint }),
    );
  const found = findInstalled((folder) => {
    try {
      return fileSystem.list(folder);
    } catch (error) {
      if (folder) warn(folder, `The folder cannot be read: ${errorMessage(error)}`, "Mend its permissions.");
      return [];
    }
  });
  const packs = (): LoadedPack[] => found.flatMap((pack) => loaded.get(pack) ?? []);

  for (const pack of loadingOrder(found, fileSystem)) {
    const file = pack.fromSources ? `${pack.folder}/${PACK_FILE}` : `${pack.build}/${MANIFEST_FILE}`;
    try {
      if (pack.fromSources) {
        const built = await compileSources(pack, fileSystem, packs(), compile);
        loaded.set(pack, built.pack);
        if (built.fault) warn(file, built.fault, "Tell its author, or install another version.");
      } else loaded.set(pack, readBuilt(pack, fileSystem));
    } catch (error) {
      warn(
        file,
        `The installed pack ${pack.name} is passed over. ${errorMessage(error)}`,
        `Remove ${pack.folder} and run \`skillpress install\`. A pack in a newer format needs a newer Skillpress.`,
      );
    }
  }
  return { packs: packs(), diagnostics };
}

/** Ready builds first, then each pack of sources after those that it depends on. */
function loadingOrder(found: readonly InstalledPack[], fileSystem: FileSystem): InstalledPack[] {
  const unbuilt = new Map(found.filter(({ fromSources }) => fromSources).map((pack) => [pack.name, pack]));
  const dependenciesOf = ({ folder }: InstalledPack): InstalledPack[] => {
    const [info] = readManifests((path) => (path === PACK_FILE ? readIn(fileSystem, folder, path) : undefined), []);
    return Object.keys(info?.dependencies ?? {}).flatMap((name) => unbuilt.get(name) ?? []);
  };
  return [...found.filter(({ fromSources }) => !fromSources), ...components(unbuilt.values(), dependenciesOf).flat()];
}

function readBuilt(pack: InstalledPack, fileSystem: FileSystem): LoadedPack {
  return {
    ...pack,
    manifest: loadManifest({ read: (path) => readIn(fileSystem, pack.build, path) ?? new Uint8Array() }),
    sources: `${pack.build}/${sourcePath("")}`,
    readSource: (path) => readIn(fileSystem, pack.build, sourcePath(path)),
  };
}

async function compileSources(
  pack: InstalledPack,
  fileSystem: FileSystem,
  others: LoadedPack[],
  compile: CompilePack,
): Promise<{ pack: LoadedPack; fault?: string }> {
  const { folder } = pack;
  const { manifest, artifacts, diagnostics } = await compile(subFileSystem(fileSystem, folder), folder, {
    packs: others,
    diagnostics: [],
  });
  const first = diagnostics.find(({ severity }) => severity === "error");
  const cause = first && `${folder}/${first.file}:${first.line}: ${first.message}`;
  if (!manifest?.atoms.length) throw new Error(cause ?? `It has neither a ${MANIFEST_FILE} nor sources.`);
  const errors = plural(countSeverity(diagnostics, "error"), "error");
  return {
    pack: {
      ...pack,
      manifest,
      artifacts,
      sources: `${folder}/`,
      readSource: (path) => readIn(fileSystem, folder, path),
    },
    fault: cause && `The sources of ${pack.name} have ${errors}, so some of its atoms are left out. ${cause}`,
  };
}

/** A folder as a root of its own. */
function subFileSystem(fileSystem: FileSystem, root: string): FileSystem {
  const locate = (path: string): string => (path ? `${root}/${path}` : root);
  return {
    list: (folder) => fileSystem.list(locate(folder)),
    follow(link) {
      const target = fileSystem.follow(locate(link));
      if (typeof target === "string") return target;
      return target.path.startsWith(`${root}/`) ? { ...target, path: target.path.slice(root.length + 1) } : "outside";
    },
    stat: (file) => fileSystem.stat(locate(file)),
    read: (file) => fileSystem.read(locate(file)),
    ignored: () => undefined,
  };
}

/** A manifest may name any path, and a link may lead anywhere. */
function readIn(fileSystem: FileSystem, folder: string, path: string): Uint8Array | undefined {
  if (!isContainedPath(path)) return undefined;
  const target = fileSystem.follow(`${folder}/${path}`);
  const isInside = typeof target !== "string" && target.path.startsWith(`${INSTALLED_FOLDER}/`);
  return isInside && target.type === "file" ? fileSystem.read(target.path) : undefined;
}
