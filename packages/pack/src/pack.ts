import { join, resolve } from "node:path";
import type { CompileOptions } from "@skillpress/compiler/compile";
import { isWithin } from "@skillpress/compiler/repo";
import { countSeverity, type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, type Layout, SOURCES_FOLDER } from "@skillpress/model/layout";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { compareText } from "@skillpress/model/text";
import { brokenSkills } from "@skillpress/rules/contents/broken-skills";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import type { Entries } from "./archive/entries.ts";
import { writeZip } from "./archive/zip.ts";
import { primeFiles } from "./destinations/prime.ts";
import { hostZipPath, tarballName } from "./layout.ts";
import { type Dist, readDist } from "./read-dist.ts";
import { type PackedSkill, skillFiles } from "./skill-files.ts";
import { findRepo, staleSources } from "./stale-sources.ts";
import { unmetNeeds } from "./unmet-needs.ts";
import { writeRelease } from "./write-release.ts";

/** The repo is read only for the hosts' packages, and to find the sources that the build lacks or has an old text of. */
export interface PackOptions extends Pick<CompileOptions, "root" | "plugins" | "passes"> {
  /** The build. */
  dir: string;
  out: string;
  /** Write nothing if there is a warning. */
  strict?: boolean;
  /** Makes the hosts' packages. They need the repo, since a build has no manifests, hooks or MCP files. */
  hostFiles?: (repo: CompileOptions) => Promise<HostFiles>;
}

export interface HostFiles {
  /** By host. */
  packages: Map<string, Entries>;
  diagnostics: Diagnostic[];
}

export interface PackResult {
  /** False if nothing was written. */
  ok: boolean;
  name: string;
  version: string;
  /** Of the build in the tarball. */
  layout: Layout;
  /** Absolute. */
  out: string;
  /** Relative to `out`, as are the other paths of the release. */
  tarball: string;
  files: { path: string; bytes: number; sha256: string }[];
  skills: PackedSkill[];
  /** Absent unless hosts were asked for. */
  packages?: { target: string; zip: string }[];
  diagnostics: Diagnostic[];
  /** The repo's files that have changed since the build. */
  stale: string[];
  /** Where the files that `diagnostics` name can be read. */
  sourcesFolder: string;
}

/** Turns a build into a release. But for the hosts' packages, its bytes depend on nothing but the build. */
export async function pack({ dir, out, strict, root, plugins, passes, hostFiles }: PackOptions): Promise<PackResult> {
  const dist = readDist(dir);
  const repo = findRepo(dir, dist, root ?? (plugins ? "." : undefined));
  refuseSharedFolder(out, dir, repo, dist);
  if (hostFiles && repo === undefined) throw noRepo(dir);
  const prime = await primeFiles(dist);
  const { files, skills, diagnostics } = await skillFiles(dist);
  const built = Object.fromEntries([...dist.sources].map(([path, { content }]) => [path, content]));
  const origin = repo === undefined ? { files: built } : { root: repo, plugins, passes };
  const read = await readRepo(origin);
  const current = repo === undefined ? undefined : read.analysis;
  const reported = new Set(diagnostics.map(placeOf));
  diagnostics.push(...(await brokenSkills(read, origin)).filter((found) => !reported.has(placeOf(found))));
  const notes = unmetNeeds(dist, skills, current?.graph);
  const stale = repo && current ? staleSources(repo, current, dir, dist) : [];

  const { name, version } = dist.pack;
  const hosts = await hostFiles?.({ root: repo, plugins, passes, version });
  const zips = [...(hosts?.packages ?? [])].map(([target, entries]) => ({
    target,
    zip: hostZipPath(dist.pack, target),
    entries,
  }));
  diagnostics.push(...(hosts?.diagnostics ?? []));

  const contents = new Map([...prime, ...files, ...zips.map(({ zip, entries }) => [zip, writeZip(entries)] as const)]);
  const hashes = new Map([...contents].map(([path, content]) => [path, sha256(content)]));
  contents.set(CHECKSUMS_FILE, Buffer.from(writeChecksums(hashes)));
  const warnings = countSeverity(diagnostics, "warning") + stale.length;
  const ok = countSeverity(diagnostics, "error") === 0 && !(strict && warnings > 0);
  if (ok) writeRelease(out, new Map([...contents].map(([path, content]) => [path, { content }])));
  const written = ok ? [...contents].sort(([a], [b]) => compareText(a, b)) : [];
  return {
    ok,
    name,
    version,
    layout: dist.pack.layout ?? "prime",
    out: resolve(out),
    tarball: tarballName(dist.pack),
    files: written.map(([path, content]) => ({
      path,
      bytes: content.length,
      sha256: hashes.get(path) ?? sha256(content),
    })),
    skills,
    diagnostics: sortDiagnostics([...diagnostics, ...notes]),
    ...(hosts && { packages: zips.map(({ target, zip }) => ({ target, zip })) }),
    stale,
    sourcesFolder: (hosts && repo) || join(dir, SOURCES_FOLDER),
  };
}

function placeOf({ file, line, column }: Diagnostic): string {
  return `${file}:${line}:${column}`;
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

function noRepo(dir: string): SkillpressError {
  return new SkillpressError("root-not-found", `The hosts' packages need the repo that ${dir} was built from.`, {
    hint: "Name it with --root, or run the command inside it.",
    exitCode: 2,
  });
}
