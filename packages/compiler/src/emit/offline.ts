import { groupBy } from "@skillpress/model/collections";
import { harvestCards, writeHarvest } from "@skillpress/model/formats/harvest";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { type Pin, writePins } from "@skillpress/model/formats/pins";
import { writeSubjects } from "@skillpress/model/formats/subjects";
import { harvestPath, pinSetPath, SUBJECTS_FILE } from "@skillpress/model/layout";
import { skillFinder } from "@skillpress/model/skills";

export interface OfflineInput {
  /** By source path. */
  subjects: ReadonlyMap<string, string>;
  /** By name. */
  pinSets: ReadonlyMap<string, Pin[]>;
}

/** The files under `offline/`, by path. */
export function offlineFiles(manifest: Manifest, { subjects, pinSets }: OfflineInput): Map<string, string> {
  const skillOf = skillFinder(manifest.atoms.filter(({ role }) => role !== "section"));
  const map = manifest.files.map(({ path, atom }) => ({
    skill: skillOf(atom),
    path,
    subject: subjects.get(path) ?? "",
  }));
  const files = new Map([[SUBJECTS_FILE, writeSubjects(map)]]);
  for (const [skill, harvested] of groupBy(harvestCards(manifest, map), ({ skill }) => skill)) {
    files.set(harvestPath(skill), writeHarvest(harvested));
  }
  for (const [name, pins] of pinSets) {
    files.set(pinSetPath(name), writePins({ pack: manifest.name, version: manifest.version, pins }));
  }
  return files;
}
