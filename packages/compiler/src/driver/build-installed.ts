import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { BUILT_FOLDER } from "@skillpress/model/installed";
import { realFuturePath } from "@skillpress/model/real-path";
import { diskFileSystem, realRoot } from "../discover/file-system.ts";
import type { Installed } from "../installed/load-installed.ts";
import { toPipelineInput } from "./pipeline-input.ts";
import { writeBuild } from "./write/write-build.ts";

/** Builds each installed pack that ships only sources, for the runtime to read. Returns their names, and any faults. */
export async function buildInstalledSources(root: string): Promise<{ built: string[]; diagnostics: Diagnostic[] }> {
  const real = realRoot(root);
  const { installed } = await toPipelineInput({}, { fileSystem: diskFileSystem(real) });
  return { built: saveBuilds(real, installed), diagnostics: installed.diagnostics };
}

/** Brings `.primes/.built/` up to date. `root` is a real path. */
export function saveBuilds(root: string, { packs }: Installed): string[] {
  const built = packs.flatMap(({ name, build, artifacts }) => (artifacts ? { name, build, artifacts } : []));
  removeStale(
    join(root, BUILT_FOLDER),
    built.map(({ name }) => name),
  );
  for (const { build, artifacts } of built) {
    const out = join(root, build);
    if (realFuturePath(out) !== out) {
      throw new SkillpressError("output-unwritable", `${build} is behind a symlink, so nothing is written there.`, {
        hint: "Remove the link.",
        exitCode: 2,
      });
    }
    writeBuild(out, artifacts);
  }
  return built.map(({ name }) => name);
}

/** The build of an earlier version must not stand in for a pack that no longer compiles. */
function removeStale(folder: string, names: readonly string[]): void {
  if (!existsSync(folder) || realpathSync(folder) !== folder) return;
  const scopes = new Set(names.map((name) => name.split("/")[0]));
  for (const entry of readdirSync(folder)) {
    if (entry.startsWith("@") && !scopes.has(entry)) rmSync(join(folder, entry), { recursive: true, force: true });
  }
}
