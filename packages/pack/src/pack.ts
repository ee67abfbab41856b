import { join, resolve } from "node:path";
import type { CompileOptions } from "@skillpress/compiler/compile";
import { isWithin } from "@skillpress/compiler/repo";
import { type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, SOURCES_FOLDER } from "@skillpress/model/layout";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { compareText } from "@skillpress/model/text";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import { primeFiles } from "./destinations/prime.ts";
import { tarballName } from "./layout.ts";
import { type Dist, readDist } from "./read-dist.ts";
import { type PackedSkill, skillFiles } from "./skill-files.ts";
import { findRepo, staleSources } from "./stale-sources.ts";
import { unmetNeeds } from "./unmet-needs.ts";
import { writeRelease } from "./write-release.ts";

/** The repo is read only to find the sources that have changed since the build, or are left out of it. */
export interface PackOptions extends Pick<CompileOptions, "root" | "plugins" | "passes"> {
  /** The build. */
  dir: string;
  out: string;
  /** Write nothing if there is a warning. */
  strict?: boolean;
}

export interface PackResult {
  /** False if nothing was written. */
  ok: boolean;
  name: string;
  version: string;
  /** Absolute. */
  out: string;
  /** Relative to `out`, as are the other paths of the release. */
  tarball: string;
  files: { path: string; bytes: number; sha256: string }[];
  skills: PackedSkill[];
  diagnostics: Diagnostic[];
  /** The repo's files that have changed since the build. */
  stale: string[];
  /** Where the files that `diagnostics` name can be read. */
  sourcesFolder: string;
}

/** Turns a build into a release. Its bytes depend on nothing but the build. */
export async function pack({ dir, out, strict, root, plugins, passes }: PackOptions): Promise<PackResult> {
  const dist = readDist(dir);
  const repo = findRepo(dir, dist, root ?? (plugins ? "." : undefined));
  refuseSharedFolder(out, dir, repo, dist);
  const prime = await primeFiles(dist);
  const { files, skills, diagnostics } = await skillFiles(dist);
  const current = repo === undefined ? undefined : (await readRepo({ root: repo, plugins, passes })).analysis;
  const notes = unmetNeeds(dist, skills, current?.graph);
  const stale = repo && current ? staleSources(repo, current, dir, dist) : [];

  const contents = new Map([...prime, ...files]);
  const hashes = new Map([...contents].map(([path, content]) => [path, sha256(content)]));
  contents.set(CHECKSUMS_FILE, Buffer.from(writeChecksums(hashes)));
  const ok = !strict || diagnostics.length + stale.length === 0;
  if (ok) writeRelease(out, new Map([...contents].map(([path, content]) => [path, { content }])));
  const written = ok ? [...contents].sort(([a], [b]) => compareText(a, b)) : [];
  return {
    ok,
    name: dist.pack.name,
    version: dist.pack.version,
    out: resolve(out),
    tarball: tarballName(dist.pack),
    files: written.map(([path, content]) => ({
      path,
      bytes: content.length,
      sha256: hashes.get(path) ?? sha256(content),
    })),
    skills,
    diagnostics: sortDiagnostics([...diagnostics, ...notes]),
    stale,
    sourcesFolder: join(dir, SOURCES_FOLDER),
  };
}

/** A release has a `pack.yaml` and checksums of its own, and later builds pass over a folder that holds one. */
function refuseSharedFolder(out: string, dir: string, repo: string | undefined, { sources }: Dist): void {
  const real = realFuturePath(out);
  const inRepo = repo === undefined ? undefined : pathInside(realFuturePath(repo), real);
  const source = inRepo === undefined ? undefined : [...sources.keys()].find((path) => isWithin(inRepo, path));
  if (source === undefined && real !== realFuturePath(dir)) return;
  const held = source === undefined ? "the build" : `sources, such as ${source}`;
  throw new SkillpressError("output-holds-sources", `The release folder ${out} holds ${held}.`, {
    hint: "Give --out a folder of its own, such as release.",
    exitCode: 2,
  });
}
