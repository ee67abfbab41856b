import type { CompileOptions } from "@skillpress/compiler/api";

export const TARGET_NAMES = ["spec", "claude-upload", "claude-code", "codex", "clawhub", "skillhub"] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

export const EXTENSION_NAMES = ["include", "lazyload", "tracking", "errata"] as const;
export type ExtensionName = (typeof EXTENSION_NAMES)[number];

export interface CheckOptions
  extends Pick<CompileOptions, "root" | "files" | "parser" | "strict" | "passes" | "onProgress"> {
  /** The hosts to check for. `spec` by default. */
  targets?: (TargetName | "workbuddy")[];
  /** Rule ids or families. Only these run, even those that are off by default. */
  rules?: string[];
  /** Extensions of the frontmatter protocol that every file must use, if it can. */
  expectExtensions?: ExtensionName[];
  /** Frontmatter keys to allow besides those of the active extensions and targets. */
  allowExtra?: string[];
  /** Files and folders, relative to the root. The whole repo is read, but only these are reported on. */
  paths?: string[];
  /** Mend what can be mended safely. Under a `root`, the files are rewritten. */
  fix?: boolean;
  /** The file of accepted findings, relative to the working folder. */
  baseline?: string;
  /** Record the findings in the baseline, instead of reporting them. */
  updateBaseline?: boolean;
}
