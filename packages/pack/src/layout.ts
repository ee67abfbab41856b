import type { PackInfo } from "@skillpress/model/formats/pack-yaml";

/** Where things are in a release folder. */
export const ZIP_FOLDER = "skills";
export const HOSTS_FOLDER = "hosts";
export const DISCOVERY_FOLDER = ".well-known/agent-skills";
export const DISCOVERY_INDEX = `${DISCOVERY_FOLDER}/index.json`;

/** In a skill's archives. */
export const SKILL_FILE = "SKILL.md";
export const LINKED_FOLDER = "linked";

export function tarballName({ name, version }: Pick<PackInfo, "name" | "version">): string {
  return `${name.replace(/^@/, "").replaceAll("/", "-")}-${version}.tar.gz`;
}

/** Named in full, since a release on GitHub has no folders. */
export function hostZipPath(pack: Pick<PackInfo, "name" | "version">, host: string): string {
  return `${HOSTS_FOLDER}/${tarballName(pack).replace(/\.tar\.gz$/, "")}-${host}.zip`;
}
