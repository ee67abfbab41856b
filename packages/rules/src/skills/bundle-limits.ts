import { baseName, type Corpus, folderOf, pathBelow } from "@skillpress/compiler/repo";
import { groupBy, sum } from "@skillpress/model/collections";
import type { Finding } from "@skillpress/model/diagnostic";
import type { Host } from "@skillpress/model/hosts/host";
import { HOSTS, type HostWith } from "@skillpress/model/hosts/table";
import { formatNumber } from "@skillpress/model/text";

export const MEGABYTE = 1024 * 1024;
const UPLOAD = HOSTS["claude-upload"];

/** A file of a skill, by its path from the skill's folder. */
interface BundledFile {
  path: string;
  size: number;
}

/** The files in each skill's folder, by the path of its SKILL.md. */
export function filesBySkill(corpus: Corpus): [string, BundledFile[]][] {
  const oversized = corpus.leftOut().filter(({ reason }) => reason === "too large");
  const paths = [...corpus.paths(), ...oversized.map(({ path }) => path)];
  return [...groupBy(paths, (path) => corpus.place(path).skill)].flatMap(([skill, members]) => {
    if (skill === undefined) return [];
    const files = members.map((path) => ({
      path: pathBelow(folderOf(skill), path),
      size: corpus.fileSystem.stat(corpus.realPath(path)).size,
    }));
    return [[skill, files]];
  });
}

/** Why claude.ai would refuse a zip of these files. */
export function uploadFaults(entries: Iterable<readonly [string, { content: Uint8Array }]>): Finding[] {
  const files = Array.from(entries, ([path, { content }]) => ({ path, size: content.length }));
  return [...sizeFaults("claude-upload", files), ...rejectedFiles(files)];
}

export function* sizeFaults(host: HostWith<"bundle">, files: readonly BundledFile[]): Iterable<Finding> {
  const rule = "host/bundle-too-large";
  const { name } = HOSTS[host];
  const most: NonNullable<Host["bundle"]> = HOSTS[host].bundle;
  const megabytes = sum(files, ({ size }) => size) / MEGABYTE;
  if (megabytes > most.megabytes) {
    const largest = files.reduce((a, b) => (b.size > a.size ? b : a));
    yield {
      rule,
      message: `The skill's files take ${formatNumber(Math.ceil(megabytes))} MB, and ${name} accepts ${most.megabytes} MB.`,
      hint: `Host large files elsewhere. The largest is ${largest.path}.`,
    };
  }
  if (most.files !== undefined && files.length > most.files) {
    yield {
      rule,
      message: `The skill has ${formatNumber(files.length)} files, and ${name} accepts ${most.files}.`,
      hint: "Join small files, or name what users do not need under `exclude` in skillpress.yaml.",
    };
  }
}

export function isRefusedManifest(path: string): boolean {
  return `/${path}`.endsWith(`/${UPLOAD.bundle.refusedManifest}`);
}

export function* rejectedFiles(files: readonly BundledFile[]): Iterable<Finding> {
  const rule = "host/rejected-file";
  for (const { path } of files) {
    if (isRefusedManifest(path)) {
      yield {
        rule,
        message: `The skill holds ${path}, and ${UPLOAD.name} refuses a skill with a plugin manifest.`,
        hint: "Keep the skill in a folder of its own under skills/, or upload what `skillpress generate --target claude-upload` writes.",
      };
    } else if (path.includes("/") && baseName(path) === "SKILL.md") {
      yield {
        rule,
        message: `The skill holds ${path}, and ${UPLOAD.name} refuses a zip with a second SKILL.md.`,
        hint: "Rename that file, or name it under `exclude` in skillpress.yaml.",
      };
    }
  }
}
