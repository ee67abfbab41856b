import { groupBy } from "@skillpress/model/collections";
import { harvestCards, writeHarvest } from "@skillpress/model/formats/harvest";
import { writeSubjects } from "@skillpress/model/formats/subjects";
import { harvestPath, SUBJECTS_FILE } from "@skillpress/model/layout";
import { skillFinder } from "@skillpress/model/skills";
import { hashed } from "../../emit/artifact.ts";
import type { LinkedFile } from "../../link/node.ts";
import type { BuiltInPass } from "../built-in-pass.ts";
import { subjects } from "../collect/subjects.ts";

/** The subject map, and each skill's cards. */
export const offline: BuiltInPass = {
  name: "offline",
  *emit({ manifest, graph }) {
    const skillOf = skillFinder(manifest.atoms.filter(({ role }) => role !== "section"));
    const byPath = new Map(graph.files.map((file) => [file.unit.path, subjectOf(file)]));
    const map = manifest.files.map(({ path, atom }) => ({
      skill: skillOf(atom),
      path,
      subject: byPath.get(path) ?? "",
    }));
    yield [SUBJECTS_FILE, hashed(writeSubjects(map))];
    for (const [skill, cards] of groupBy(harvestCards(manifest, map), ({ skill }) => skill)) {
      yield [harvestPath(skill), hashed(writeHarvest(cards))];
    }
  },
};

/** Nothing is collected from a `.prime` file, which is about its atoms. */
function subjectOf({ unit }: LinkedFile): string {
  return (unit.collected[subjects.name] as string | undefined) ?? unit.atoms.map(({ name }) => name).join("; ");
}
