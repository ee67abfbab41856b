import type { Analysis } from "@skillpress/compiler/compile";
import type { Artifacts } from "@skillpress/compiler/output";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { LeanSaving } from "./lean.ts";
import type { Target } from "./targets.ts";

export interface HostPackages {
  /** By path below the host's folder. */
  files: Artifacts;
  /** At the author's lines. */
  diagnostics: Diagnostic[];
  lean: LeanSaving[];
}

/** Everything of one host. It writes nothing, and hosts that are given the same analysis share the reading of it. */
export async function packagesFor(
  _host: Target,
  _analysis: Analysis,
  _options: { lean?: boolean } = {},
): Promise<HostPackages> {
  return { files: new Map(), diagnostics: [], lean: [] };
}
