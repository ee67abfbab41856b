import type { Found } from "./find-in-text.ts";

/** All that is known of one language's packages. */
export interface Ecosystem {
  name: string;
  /** File names. The first that a folder has is its manifest. */
  manifests: string[];
  /** Throws if the manifest is malformed. */
  read(text: string, path: string, repo: RepoFiles): Declared;
  usage?: Usage;
}

/** How to find the lines on which a project uses a package. */
export interface Usage {
  /** Matches the paths of the files that declare dependencies. */
  dependencyFiles: RegExp;
  /** Those that the project itself asks for, from outside its repo. Throws if the file is malformed. */
  dependencies(text: string, path: string): Found[];
  /** By file extension. */
  languages: Record<string, string>;
  /** Matches comments and string literals. */
  prose: RegExp;
  /** Matches an import in a line. The module is the first group that took part. */
  imports: RegExp;
  /** The package that provides a module, unless it is the project's own. */
  packageOf(module: string): string | undefined;
}

/** Paths are from the root, with `/`. */
export interface RepoFiles {
  files: ReadonlySet<string>;
  /** The first of these files that a folder has. */
  find(folder: string, ...names: string[]): string | undefined;
  /** As `find`, going on to the folders above. */
  findAbove(folder: string, ...names: string[]): string | undefined;
  text(path: string | undefined): string;
  /** Undefined for a file that is absent, or that `parser` refuses. */
  parse<Value>(path: string | undefined, parser: (text: string) => Value): Value | undefined;
}

/** What a manifest says. */
export interface Declared {
  name?: string;
  description?: string;
  /** The version of the language or runtime. */
  requires?: string;
  dependencies: string[];
  /** Patterns for the folders of its workspace, with the file that lists them. */
  members?: { patterns: string[]; file: string };
  /** From the package's folder. They need not exist. */
  entries?: string[];
  /** The tools that the manifest itself configures. */
  tools?: string[];
  toolchain(workspace: Package | undefined): Toolchain;
}

export interface Toolchain {
  manager: string;
  /** The files that tell the manager. None, where it is only the usual one. */
  evidence: string[];
  /** Lock files of other managers, where nothing says which is meant. */
  rivals?: string[];
  /** Tasks that the manifest defines. */
  tasks?: Task[];
  /** What the toolchain offers without being told. */
  standard: Partial<Record<StandardJob, string | false>>;
  /** The folder to run those in, if it is not the package's. */
  runsIn?: string;
  /** Further names that the repo gives to the toolchain's commands. */
  aliases?: Task[];
}

type StandardJob = "setup" | "test" | "build" | "check" | "lint" | "format" | "typecheck";

export interface Task {
  runner: string;
  name: string;
  body: string;
  /** Where the name alone would mislead. */
  purpose?: "test" | "other";
}

export interface Package extends Declared {
  ecosystem: Ecosystem;
  manifest: string;
  folder: string;
  /** The package that lists it as a member. */
  workspace?: Package;
  /** Packages of the same repo. */
  uses: Package[];
  usedBy: Package[];
}
