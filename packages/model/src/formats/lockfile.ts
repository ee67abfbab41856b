import { isRecord } from "../collections.ts";
import { SkillpressError } from "../error.ts";
import { isSha256 } from "../hash.ts";
import { INSTALLED_FOLDER } from "../installed.ts";
import { oneLine } from "../text.ts";
import { refuseNewerFormat } from "./manifest.ts";
import { isPackName, isPackVersion, toDependencies } from "./pack-yaml.ts";
import { parseTextYaml } from "./text-yaml.ts";
import { quoteYaml, yamlMapping, yamlTextMapping } from "./yaml-scalar.ts";

/** Under a project's root. Each pack is unpacked into the folder of its name. */
export const LOCK_FILE = `${INSTALLED_FOLDER}/lock.yaml`;
const LOCK_FORMAT = 1;

export interface LockedPack {
  version: string;
  /** Of the tarball. */
  sha256: string;
  /** Of a `SHA256SUMS` that would list every unpacked file. It shows whether the folder still holds them. */
  contentSha256?: string;
  /** The registry that it came from. */
  remote?: string;
  dependencies: Record<string, string>;
}

export interface Lockfile {
  /** What the project itself asks for: pack name to range. */
  dependencies: Record<string, string>;
  /** Those packs and all that they need, by name. */
  packs: Record<string, LockedPack>;
}

export function writeLockfile({ dependencies, packs }: Lockfile): string {
  const fields = (pack: LockedPack): string =>
    [
      `version: ${quoteYaml(pack.version)}`,
      `sha256: ${quoteYaml(pack.sha256)}`,
      ...(pack.contentSha256 ? [`content_sha256: ${quoteYaml(pack.contentSha256)}`] : []),
      ...(pack.remote ? [`remote: ${quoteYaml(pack.remote)}`] : []),
      `dependencies:${yamlTextMapping("      ", pack.dependencies)}`,
    ]
      .map((line) => `\n    ${line}`)
      .join("");
  return [
    "# Written by `skillpress install`. Commit it, so that everyone gets the same packs.",
    `format: ${LOCK_FORMAT}`,
    `dependencies:${yamlTextMapping("  ", dependencies)}`,
    `packs:${yamlMapping("  ", packs, fields)}`,
    "",
  ].join("\n");
}

export function readLockfile(source: string | Uint8Array): Lockfile {
  const { data, fault } = parseTextYaml(source);
  if (fault) throw invalid(fault.cause, fault.line);
  if (!isRecord(data) || typeof data.format !== "string" || !/^\d+$/.test(data.format)) {
    throw invalid("it has no format number");
  }
  refuseNewerFormat(LOCK_FILE, Number(data.format), LOCK_FORMAT);
  if (!isRecord(data.packs)) throw invalid("it has no mapping of packs");
  const packs = Object.entries(data.packs).map(([name, pack]) => [name, toLockedPack(name, pack)] as const);
  return { dependencies: toDependencies(data.dependencies, LOCK_FILE), packs: Object.fromEntries(packs) };
}

function toLockedPack(name: string, pack: unknown): LockedPack {
  if (!isPackName(name)) throw invalid(`"${oneLine(name)}" is not the name of a pack`);
  if (!isRecord(pack) || typeof pack.version !== "string" || !isPackVersion(pack.version)) {
    throw invalid(`${name} has no valid version`);
  }
  if (!isSha256(pack.sha256)) throw invalid(`${name} has no valid sha256`);
  return {
    version: pack.version,
    sha256: pack.sha256,
    ...(isSha256(pack.content_sha256) && { contentSha256: pack.content_sha256 }),
    ...(typeof pack.remote === "string" && { remote: pack.remote }),
    dependencies: toDependencies(pack.dependencies, LOCK_FILE),
  };
}

function invalid(cause: string, line?: number): SkillpressError {
  return new SkillpressError("invalid-lockfile", `${LOCK_FILE}${line ? `:${line}` : ""}: ${cause}.`, {
    hint: "Restore it from version control, or delete it and run `skillpress install`.",
  });
}
