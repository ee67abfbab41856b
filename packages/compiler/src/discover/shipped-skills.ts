import { isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SKILLS_RECORD_FILE } from "@skillpress/model/layout";
import { ancestors, baseName, childPath, folderOf } from "./paths.ts";

/** The paths that lie in a skill which `skills install` put there. */
export function inShippedSkills(paths: readonly string[], read: (path: string) => Uint8Array | undefined): string[] {
  const folders = new Set(
    paths
      .filter((path) => baseName(path) === SKILLS_RECORD_FILE)
      .flatMap((record) => skillsIn(read(record)).map((name) => childPath(folderOf(record), name))),
  );
  return folders.size === 0 ? [] : paths.filter((path) => [...ancestors(path)].some((folder) => folders.has(folder)));
}

/** A damaged record names none. `skills install` reports it. */
function skillsIn(record: Uint8Array = new Uint8Array()): string[] {
  try {
    const { files } = JSON.parse(decodeText(record).text);
    return isRecord(files) ? Object.keys(files).flatMap((path) => /^[^/]+(?=\/)/.exec(path) ?? []) : [];
  } catch {
    return [];
  }
}
