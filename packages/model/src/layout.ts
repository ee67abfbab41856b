import type { Level } from "./atom.ts";

/** `prime` has a folder for each atom, as the Prime protocol does. `packed` has a few files for them all. */
export const LAYOUTS = ["prime", "packed"] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Where things are in a build folder. */
export const INDEX_FILE = "_index.xml";
export const SUB_INDEX_FOLDER = "index";
export const MANIFEST_FILE = "manifest.json";
export const CHECKSUMS_FILE = "SHA256SUMS";
export const PACK_FILE = "pack.yaml";
export const REPORT_FILE = "report.html";
export const SEARCH_INDEX_FILE = "search/index.bin";
export const SOURCES_FOLDER = "sources";
export const SUBJECTS_FILE = "offline/subjects.tsv";
/** Present only while a build is writing, or after one was cut short. Readers do not trust a folder that has it. */
export const JOURNAL_FILE = ".skillpress-journal";

/** In a folder of skills: what `skills install` put there. */
export const SKILLS_RECORD_FILE = ".skillpress-skills.json";

/** In the root, and beside the hosts' packages: what `generate` wrote there. */
export const GENERATED_RECORD_FILE = ".skillpress-generated.json";
/** Beside the record: each file is written here, and then renamed into place. */
export const GENERATED_STAGING_FILE = ".skillpress-generated.tmp";

/** In a packed build: the sub-indexes that list skills, and whatever else is part of nothing. */
export const TOP_INDEX_FILE = `${SUB_INDEX_FOLDER}/top.xml`;

export function shardPath(number: number): string {
  return `atoms/${number}.bin`;
}

export function isShardPath(path: string): boolean {
  return /^atoms\/\d+\.bin$/.test(path);
}

/** The sub-indexes that list the documents and sections in a shard. */
export function shardIndexPath(number: number): string {
  return `${SUB_INDEX_FOLDER}/${number}.xml`;
}

export function sourcePath(path: string): string {
  return `${SOURCES_FOLDER}/${path}`;
}

/** By the id of a skill, or null for the cards outside any skill. */
export function harvestPath(skill: string | null): string {
  return `offline/harvest/${skill ?? "other"}.yaml`;
}

export function pinSetPath(name: string): string {
  return `offline/pins/${name}.md`;
}

/** Relative to the atom's folder, which is its id. */
export function chunkPath(level: Level): string {
  return `chunks/${level}.md`;
}

const BELOW_ID = { summary: `/${chunkPath("summary")}`, core: `/${chunkPath("core")}`, full: `/${chunkPath("full")}` };

export function projectionPaths(id: string): Record<Level, string> {
  return { summary: id + BELOW_ID.summary, core: id + BELOW_ID.core, full: id + BELOW_ID.full };
}

/** A NUL, or a part that is empty, `.` or `..`. */
const LEAVES_FOLDER = /\0|(?:^|\/)\.{0,2}(?:\/|$)/;

/** Whether a stored path stays inside the folder that it is relative to, on this system. */
export function isContainedPath(path: string): boolean {
  if (process.platform !== "win32") return !LEAVES_FOLDER.test(path);
  return !path.includes(":") && !LEAVES_FOLDER.test(path.replaceAll("\\", "/"));
}
