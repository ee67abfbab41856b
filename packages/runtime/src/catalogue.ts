import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { type HarvestedFile, harvestCards } from "@skillpress/model/formats/harvest";
import { readSubjects, type Subject } from "@skillpress/model/formats/subjects";
import { SUBJECTS_FILE } from "@skillpress/model/layout";
import type { Build } from "./build.ts";
import { Targets } from "./targets.ts";

/** The subject of each compiled file, or of one skill's files. */
export function subjects(build: Build, skill?: string): Subject[] {
  return ofSkill(build, readSubjects(decodeText(build.read(SUBJECTS_FILE)).text), skill);
}

/** Every card, or one skill's cards, by file. */
export function harvest(build: Build, skill?: string): HarvestedFile[] {
  return ofSkill(build, harvestCards(build.manifest, subjects(build)), skill);
}

function ofSkill<File extends Subject>(build: Build, files: File[], typed: string | undefined): File[] {
  if (typed === undefined) return files;
  const targets = new Targets(build);
  const target = targets.lookUp(typed);
  if (!target) throw targets.unknown(typed);
  const { atom } = target;
  if (atom?.role === "skill") return files.filter(({ skill }) => skill === atom.id);
  throw new SkillpressError("unknown-target", `"${typed}" is not a skill.`, {
    hint: "Give a skill's name, id or folder. `skillpress subjects` lists the ids.",
    details: { target: typed },
  });
}
