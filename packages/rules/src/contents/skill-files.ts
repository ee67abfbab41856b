import { oncePerObject } from "@skillpress/model/collections";
import type { CheckedFile, Repo } from "../repo.ts";

export const SCRIPT = /\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|ps1|r)$/i;

/** The paths of the files that ship in a skill's folder. */
export const filesInSkills = oncePerObject(({ corpus, files }: Repo): string[] =>
  corpus.paths().filter((path) => files.get(corpus.place(path).skill ?? "")?.role === "skill"),
);

/** Whether an agent is given the file as part of a skill, as it is not a README. */
export function instructsSkill({ role, place }: CheckedFile): boolean {
  return place.skill !== undefined && (role === "skill" || role === "document");
}
