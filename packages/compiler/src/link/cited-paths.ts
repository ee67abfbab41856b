import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import type { Finding } from "@skillpress/model/diagnostic";
import { baseName, folderOf } from "../discover/paths.ts";
import type { Citation } from "../lower/unit.ts";
import { missingFile, wasMeantAsFile, wrongCase } from "./broken-links.ts";
import { type PathFinder, splitTarget } from "./find-path.ts";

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
  constructor(private readonly paths: PathFinder) {}

  destinationOf(citation: Citation, from: string): Destination {
    const { paths } = this;
    const { path: written, anchor } = splitTarget(citation.target);
    if (written === "") return { written, anchor, path: from };
    const found = paths.find(from, written);
    const path = found?.path ?? this.#inNamedSkill(citation, written, from);
    // In backticks, `Makefile.md` for makefile.md is more likely another file than a slip.
    if (path !== undefined && !(found?.wrongCase && citation.type === "path" && !written.includes("/")))
      return { written, anchor, path, fault: found?.wrongCase && wrongCase(written, path) };
    if (!wasMeantAsFile(citation, written, from, paths)) return { written };
    const { skill } = paths.corpus.place(from);
    return { written, fault: missingFile(written, from, paths, skill ? (filesBySkill(paths).get(skill) ?? []) : []) };
  }

  /** "`references/api.md` of the payments skill": a path in another skill, which the file names. */
  #inNamedSkill({ type }: Citation, written: string, from: string): string | undefined {
    if (type !== "path" || !written.includes("/")) return undefined;
    const { corpus } = this.paths;
    let text: string | undefined;
    return this.paths.namesakes(written).find((namesake) => {
      const { skill } = corpus.place(namesake);
      if (skill === undefined || !`/${namesake}`.endsWith(`/${written}`)) return false;
      const folder = baseName(folderOf(skill));
      if (written.startsWith(`${folder}/`)) return true;
      text ??= decodeText(corpus.read(from) ?? new Uint8Array()).text;
      return text.includes(folder);
    });
  }
}
