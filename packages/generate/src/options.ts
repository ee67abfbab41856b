import type { CompileOptions } from "@skillpress/compiler/compile";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Target, TargetChoice } from "@skillpress/model/hosts/targets";

export interface GenerateOptions extends Pick<CompileOptions, "root" | "passes" | "plugins" | "onProgress"> {
  /** The hosts to make packages for. Defaults to those that `skillpress.yaml` names. */
  targets?: TargetChoice[];
  /** The folder for the packages. Defaults to the configured one, or `generated` in the root. */
  out?: string;
  /** Write nothing, and fail if something would change. */
  check?: boolean;
  /** Ship long skills already split. Defaults to the configuration, and then to how each package was last written. */
  lean?: boolean;
  /** Replace or remove files that were edited by hand, and replace those that Skillpress did not write. */
  force?: boolean;
}

/** A file that was not as it should be. Unless the run was a check or failed, it now is. */
export interface GeneratedChange {
  /** Relative to the root, with `/`, or absolute if it lies outside. */
  path: string;
  state: "missing" | "stale" | "left-over";
  /** Why it takes `force`. Nothing overrides `blocked`: a folder, file or link is in the way. */
  conflict?: "edited" | "foreign" | "blocked";
  /** Unified hunks from what is there to what should be: for a stale text file, in a check or a conflict. */
  diff?: string;
}

export interface GeneratedPackage {
  target: Target;
  /** As the path of a change. */
  path: string;
  files: number;
  /** The skills that `lean` split, with the tokens that each loads on activation. */
  lean: { skill: string; tokens_before: number; tokens_after: number }[];
}

export interface GenerateResult {
  /** False if there is an error, or if a check found a change. */
  ok: boolean;
  /** Absolute. */
  out: string;
  /** With no hosts in the options or the configuration, the record of earlier runs may name some. */
  targets_from: "options" | "configuration" | "record";
  /** The names that the packages are installed by. */
  plugins: string[];
  packages: GeneratedPackage[];
  /** The configured files, by path from the root. */
  outputs: string[];
  changes: GeneratedChange[];
  /** Files in a package that Skillpress did not write. They are left alone. */
  others: string[];
  diagnostics: Diagnostic[];
  summary: { files: number; unchanged: number; errors: number; warnings: number; notes: number };
}
