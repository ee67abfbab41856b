import { basename } from "node:path";
import { loadSettings } from "@skillpress/compiler/config";
import { CONFIG_FILES, isCompanion } from "@skillpress/compiler/repo";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { LOCK_FILE, readLockfile } from "@skillpress/model/formats/lockfile";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import { type Layout, PACK_FILE } from "@skillpress/model/layout";
import { readInside } from "@skillpress/model/read-inside";
import { check } from "../../api/check.ts";
import { compile } from "../../api/compile.ts";
import { isTaken } from "./change.ts";
import { withLayout } from "./with-layout.ts";

/** What the repo is before anything is added to it. The errors that setting its layout mends are not counted. */
export interface Survey {
  pack: PackInfo;
  configFile?: string;
  /** The hosts that the configuration makes packages for. */
  targets?: string[];
  isNamedAfterFolder: boolean;
  /** The ranges that only the lockfile records. `install` stops reading them once there is a configuration. */
  lockedRanges: Record<string, string>;
  /** It has nothing to compile but a README and the like. */
  isEmpty: boolean;
  buildErrors: number;
  checkErrors: number;
}

export async function survey(root: string, plugins: boolean | undefined, layout?: Layout): Promise<Survey> {
  const configFile = CONFIG_FILES.find((file) => isTaken(root, file));
  const settingsWith = (chosen?: Layout) =>
    loadSettings(
      (path) => {
        const bytes = readInside(root, path);
        return bytes && chosen && path === configFile ? withLayout(bytes, chosen) : bytes;
      },
      basename(root),
      {},
    );
  const { settings, diagnostics } = await settingsWith(layout);
  const mended = countErrors((await settingsWith()).diagnostics) - countErrors(diagnostics);
  const { summary, manifest } = await compile({ root, plugins, layout, keepGoing: true });
  const buildErrors = summary.errors - mended;
  const lockfile = configFile || isTaken(root, PACK_FILE) ? undefined : readInside(root, LOCK_FILE);
  const isEmpty = buildErrors === 0 && (manifest?.files ?? []).every(({ path }) => isCompanion(path));
  return {
    pack: settings.pack,
    configFile,
    targets: settings.generate?.targets,
    isNamedAfterFolder: diagnostics.some(({ rule }) => rule === "input/unnamed-pack"),
    lockedRanges: lockfile ? readLockfile(lockfile).dependencies : {},
    isEmpty,
    buildErrors,
    checkErrors: (await check({ root, plugins })).summary.errors - mended,
  };
}

function countErrors(diagnostics: readonly Diagnostic[]): number {
  return diagnostics.filter(({ severity }) => severity === "error").length;
}
