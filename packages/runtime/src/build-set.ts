import { damagedBuild, type Manifest } from "@skillpress/model/formats/manifest";
import { isContainedPath } from "@skillpress/model/layout";
import type { DomainHooks } from "./hooks/hooks.ts";

/** One build among those that are searched together. */
export interface Part {
  build: BuildSet;
  /** Turns a path in that build into a path of the build set. */
  prefix: string;
  /** The places in its manifest of the atoms whose ids another part has taken. */
  shadowed: readonly number[];
}

/** What the runtime answers from: one build, or a build together with the installed packs. */
export interface BuildSet {
  /** Absolute. Paths are resolved against it. */
  readonly dir: string;
  readonly manifest: Manifest;
  readonly parts: readonly Part[];
  /** What every answer should say, such as that a pack was passed over. */
  readonly warnings: readonly string[];
  /** From the caller, never from a build. */
  readonly hooks: readonly DomainHooks[];
  read(path: string): Buffer;
}

/** The part that a path of the build set is in, and the path within that part. */
export function locate({ parts }: Pick<BuildSet, "parts">, path: string): { part: Part; inner: string } | undefined {
  const part = typeof path === "string" ? parts.findLast(({ prefix }) => path.startsWith(prefix)) : undefined;
  return part && { part, inner: path.slice(part.prefix.length) };
}

/** Callers open the paths that they are given, and a manifest may come from anyone. */
export function refuseStray(builds: BuildSet, path: string): void {
  const found = locate(builds, path);
  if (found && isContainedPath(found.inner)) return;
  throw damagedBuild(`${found?.inner ?? path} is not a file inside ${found?.part.build.dir ?? builds.dir}`);
}
