import { oncePerObject } from "@skillpress/model/collections";
import type { Repo } from "@skillpress/rules/repo";
import type { Report, Rule } from "@skillpress/rules/rule";
import { type Guide, isInFreeRegion } from "./guide.ts";
import { Project } from "./project.ts";
import { readSigning } from "./signing.ts";

interface Definition extends Omit<Rule, "checkFile" | "checkRepo"> {
  /** Set for a rule that also helps a file that never took on the contract. */
  advisesUnmanaged?: true;
  check(guide: Guide, project: Project): Iterable<Report>;
}

export interface GuideRule extends Rule {
  checkGuide(guide: Guide, project: Project): Report[];
}

const projectOf = oncePerObject(
  ({ corpus, processor, settings }: Repo) => new Project(corpus, processor, readSigning(corpus, settings)),
);

/** A rule about one AGENTS.md. What it finds in an unmanaged file or a Free Region is only advice. */
export function guideRule({ advisesUnmanaged, check, ...rule }: Definition): GuideRule {
  const checkGuide = (guide: Guide, project: Project): Report[] => {
    // Inside a skill it is a template or a handout, and speaks of someone else's repo.
    const isInSkill = project.corpus.place(guide.path).skill?.includes("/");
    if (!guide.isManaged && (!advisesUnmanaged || isInSkill)) return [];
    return [...check(guide, project)].map(({ file = guide.path, ...report }) => {
      const { line } = report.at;
      const isMaintainers = file === guide.path && line !== guide.freeRegion?.[0] && isInFreeRegion(guide, line);
      return { isAdvice: !guide.isManaged || isMaintainers, ...report, file };
    });
  };
  const checkRepo = (repo: Repo): Report[] => {
    const project = projectOf(repo);
    return [...project.guides.values()].flatMap((guide) => checkGuide(guide, project));
  };
  return { ...rule, checkGuide, checkRepo };
}

export function isGuideRule(rule: Rule): rule is GuideRule {
  return "checkGuide" in rule;
}
