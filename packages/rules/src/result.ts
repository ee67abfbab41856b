import type { LeftOut } from "@skillpress/compiler/compile";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { TargetName } from "./options.ts";

interface CheckSummary {
  targets: TargetName[];
  /** Markdown and `.prime` files. */
  files_checked: number;
  errors: number;
  warnings: number;
  notes: number;
  /** How many of those `fix` would mend. */
  fixable: number;
  /** Hidden by comments. */
  suppressed: number;
  /** Hidden by the baseline. */
  baselined: number;
  /** Entries of the baseline that match no finding any more. */
  baseline_stale: number;
}

export interface CheckResult {
  /** False if there is an error, or a warning under `strict`. */
  ok: boolean;
  diagnostics: Diagnostic[];
  summary: CheckSummary;
  /** Those of `paths` that are not read, such as ignored files. */
  leftOut: LeftOut[];
  /** The baseline's absolute path, if one is in use. */
  baseline?: string;
  /** The new bytes of each file that `fix` changed, by path. */
  fixed: Map<string, Uint8Array>;
}
