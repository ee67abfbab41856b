import type { CompileOptions } from "@skillpress/compiler/compile";
import { HOSTS, type HostWith, hostsWith } from "@skillpress/model/hosts/table";

export type TargetName = HostWith<"checks">;
export const TARGET_NAMES = hostsWith("checks");
/** The targets that hold a skill to the specification's limits. */
export const SPEC_TARGETS = TARGET_NAMES.filter((name) => HOSTS[name].checks === "spec");

export const EXTENSION_NAMES = ["include", "lazyload", "tracking", "errata"] as const;
export type ExtensionName = (typeof EXTENSION_NAMES)[number];

export interface CheckOptions
  extends Pick<CompileOptions, "root" | "files" | "parser" | "host" | "strict" | "passes" | "plugins" | "onProgress"> {
  /** The hosts to check for. `spec` by default. */
  targets?: (TargetName | HostWith<"checkedAs">)[];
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
