import { groupBy } from "@skillpress/model/collections";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { compareText } from "@skillpress/model/text";
import { cardFiles } from "./card-files.ts";
import { matchCards } from "./match-cards.ts";
import { matchSkill } from "./match-skills.ts";
import { readProject } from "./project.ts";
import { type Region, regionsOf } from "./regions.ts";

export interface Survey {
  nominations: { anchor: string; file?: string; justification: string; evidence: string; signal: string }[];
  /** What the project declares, and whatever else led to a nomination. */
  signals: string[];
  regions: Region[];
}

/** Nominates what a project's dependencies, imports and configuration call for. Runs nothing. */
export function survey(manifest: Manifest, projectDir: string): Survey {
  const project = readProject(projectDir);
  const bySkill = groupBy(cardFiles(manifest), ({ skill }) => skill);
  const withoutCards = manifest.atoms.filter((atom) => atom.role === "skill" && !bySkill.has(atom));
  const matches = [
    ...[...bySkill].flatMap(([skill, files]) => (skill?.status === "deprecated" ? [] : matchCards(files, project))),
    ...withoutCards.flatMap((skill) => (skill.status === "deprecated" ? [] : matchSkill(skill, project))),
  ];
  const declared = [...project.packages.values()].filter(({ how }) => how !== "imports");
  return {
    nominations: matches
      .map(({ anchor, file, use, because }) => ({
        anchor,
        ...(file && { file }),
        justification: `The project ${use.how} ${use.name}, ${because}.`,
        evidence: use.evidence,
        signal: use.name,
      }))
      .sort((a, b) => compareText(a.file ?? "", b.file ?? "") || compareText(a.anchor, b.anchor)),
    signals: [...new Set([...declared, ...matches.map(({ use }) => use)].map(({ name }) => name))].sort(compareText),
    regions: regionsOf(project),
  };
}
