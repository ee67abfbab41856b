import { groupBy } from "@skillpress/model/collections";
import { harvestCards, writeHarvest } from "@skillpress/model/formats/harvest";
import { writeSubjects } from "@skillpress/model/formats/subjects";
import { harvestPath, SUBJECTS_FILE } from "@skillpress/model/layout";
import { skillFinder } from "@skillpress/model/skills";
import { hashed } from "../../emit/artifact.ts";
import type { ListedBuild } from "../../emit/linked-build.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** The subject map, and each skill's cards. */
export const offline = {
  name: "offline",
  layout: "prime",
  *emit({ manifest, subjects }: ListedBuild) {
    const skillOf = skillFinder(manifest.atoms.filter(({ role }) => role !== "section"));
    const map = manifest.files.map(({ path, atom }) => ({
      skill: skillOf(atom),
      path,
      subject: subjects.get(path) ?? "",
    }));
    yield [SUBJECTS_FILE, hashed(writeSubjects(map))];
    for (const [skill, cards] of groupBy(harvestCards(manifest, map), ({ skill }) => skill)) {
      yield [harvestPath(skill), hashed(writeHarvest(cards))];
    }
  },
} satisfies BuiltInPass;
