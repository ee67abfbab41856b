import { statSync } from "node:fs";
import { resolve } from "node:path";
import { lineEndsHint, missingFileHint } from "@skillpress/model/committed-build";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild, type Manifest } from "@skillpress/model/formats/manifest";
import { isPackVersion, type PackManifest, readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { loadManifest } from "@skillpress/model/formats/packed/packed-build";
import { CHECKSUMS_FILE, MANIFEST_FILE, PACK_FILE, sourcePath } from "@skillpress/model/layout";
import { plural } from "@skillpress/model/text";
import semver from "semver";
import type { Entries } from "./archive/entries.ts";
import { checkFolder, readOneBuild, refuseUnfinished } from "./check-folder.ts";

export interface Dist {
  pack: PackManifest;
  manifest: Manifest;
  /** Every artifact, and no other file. */
  files: Entries;
  /** Those under `sources/`, by their paths in the repo. */
  sources: Entries;
}

export function readDist(dir: string): Dist {
  const files = readOneBuild(dir, () => readBuildFiles(dir));
  const read = (path: string): Uint8Array => {
    const entry = files.get(path);
    if (!entry) throw damagedBuild(`${CHECKSUMS_FILE} does not list ${path}`);
    return entry.content;
  };
  const manifest = loadManifest({ read });
  refuseOddVersion(manifest);
  const pack = readPackYaml(read(PACK_FILE));
  // A checksum file that was cut short is consistent with itself.
  for (const { projection, source } of manifest.atoms) {
    for (const path of [...(pack.layout ? [] : Object.values(projection)), sourcePath(source.path)]) read(path);
  }
  const prefix = sourcePath("");
  const sources: Entries = new Map();
  for (const [path, entry] of files) if (path.startsWith(prefix)) sources.set(path.slice(prefix.length), entry);
  return { pack, manifest, files, sources };
}

/** Reads a whole build once, so that the bytes that were checked are the bytes that are used. */
export function readBuildFiles(dir: string): Entries {
  const files: Entries = new Map();
  const isFolder = statSync(dir, { throwIfNoEntry: false })?.isDirectory();
  const checked = isFolder ? checkFolder(dir, (path, entry) => files.set(path, entry)) : undefined;
  if (checked?.problems.length !== 0) refuseUnfinished(dir);
  if (!checked?.listed.has(MANIFEST_FILE)) {
    const message = `There is no build in ${resolve(dir)}: it has no ${CHECKSUMS_FILE} that lists ${MANIFEST_FILE}.`;
    throw new SkillpressError("no-build", message, {
      hint: "Run `skillpress build`, or name the build's folder with --dir or PRIME_DIR.",
      exitCode: 2,
    });
  }
  const [first, ...others] = checked.problems;
  if (first) {
    const more = others.length > 0 ? `, and \`skillpress verify\` lists ${plural(others.length, "more file")}` : "";
    if (first.cause) throw damagedBuild(`${first.path} has other line ends${more}`, lineEndsHint(dir));
    const hint = first.state === "missing" ? missingFileHint(first.path) : undefined;
    throw damagedBuild(`${first.path} is ${first.state}${more}`, hint);
  }
  return files;
}

function refuseOddVersion({ name, version }: Manifest): void {
  if (isPackVersion(version)) return;
  const meant = semver.coerce(version, { includePrerelease: true, loose: true })?.version ?? "1.0.0";
  throw new SkillpressError("invalid-version", `The version of ${name} is "${version}", which is not semver.`, {
    hint: `Put a version such as \`version: ${meant}\` in skillpress.yaml, then build again.`,
  });
}
