import { groupBy, oncePerObject } from "@skillpress/model/collections";
import type { Finding } from "@skillpress/model/diagnostic";
import type { Citation } from "../lower/unit.ts";
import { missingFile, wasMeantAsFile, wrongCase } from "./broken-links.ts";
import { type PathFinder, splitTarget } from "./find-path.ts";
import { SkillPaths } from "./skill-paths.ts";

interface Destination {
  written: string;
  anchor?: string;
  /** Absent if there is no such file. */
  path?: string;
  fault?: Finding;
}

const filesBySkill = oncePerObject(({ corpus }: PathFinder) =>
  groupBy(corpus.paths(), (path) => corpus.place(path).skill),
);

/** Finds the files that links and backticked paths mean, and says what is wrong where there is none. */
export class CitedPaths {
  readonly #inSkills: SkillPaths;

  constructor(private readonly paths: PathFinder) {
    this.#inSkills = new SkillPaths(paths);
  }

  destinationOf(citation: Citation, from: string): Destination {
    const { paths } = this;
    const { path: written, anchor } = splitTarget(citation.target);
    if (written === "") return { written, anchor, path: from };
    const found = paths.find(from, written);
    const path = found?.path ?? (citation.type === "path" ? this.#inSkills.find(from, written) : undefined);
    // In backticks, `Makefile.md` for makefile.md is more likely another file than a slip.
    if (path !== undefined && !(found?.wrongCase && citation.type === "path" && !written.includes("/")))
      return { written, anchor, path, fault: found?.wrongCase && wrongCase(written, path) };
    if (!wasMeantAsFile(citation, written, from, paths)) return { written };
    const { skill } = paths.corpus.place(from);
    return { written, fault: missingFile(written, from, paths, skill ? (filesBySkill(paths).get(skill) ?? []) : []) };
  }
}
