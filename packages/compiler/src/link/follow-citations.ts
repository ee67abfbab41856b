import { groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic, type Finding } from "@skillpress/model/diagnostic";
import { baseName, folderOf, isMarkdown } from "../discover/paths.ts";
import type { Citation, SourceUnit } from "../lower/unit.ts";
import {
  lookUpAnchor,
  missingAnchor,
  missingFile,
  wasMeantAsAnchor,
  wasMeantAsFile,
  wrongCase,
} from "./broken-links.ts";
import { type PathFinder, splitTarget } from "./find-path.ts";
import { type AtomNode, type LinkedFile, locate, nodeAt, nodeAtAnchor, ownNode } from "./node.ts";
import type { Symbols } from "./symbols.ts";

/** Follows links, backticked paths and `[ref: #x]` citations: into `see-also` edges, files to copy, and warnings. */
export class CitationFollower {
  readonly diagnostics: Diagnostic[] = [];
  /** The paths that each file cites. */
  readonly cited = new Map<LinkedFile, Set<string>>();
  /** Links to anchors in files that are not compiled, which have to be parsed before they can be judged. */
  readonly #unchecked: { file: LinkedFile; citation: Citation; path: string; anchor: string }[] = [];
  readonly #filesBySkill: Map<string | undefined, string[]>;

  constructor(
    readonly symbols: Symbols,
    readonly paths: PathFinder,
  ) {
    this.#filesBySkill = groupBy(paths.corpus.paths(), (path) => paths.corpus.place(path).skill);
  }

  async follow(
    files: readonly LinkedFile[],
    readAsDocuments: (paths: string[]) => Promise<SourceUnit[]>,
  ): Promise<void> {
    for (const file of files) {
      this.cited.set(file, new Set());
      for (const citation of file.unit.citations) {
        const target =
          citation.type === "marker" ? this.#followMarker(file, citation) : this.#followPath(file, citation);
        if (target)
          for (const source of new Set([ownNode(file), nodeAt(file, citation.line)]))
            addSeeAlso(source, target, citation);
      }
    }
    const units = await readAsDocuments([...new Set(this.#unchecked.map(({ path }) => path))]);
    const byPath = new Map(units.map((unit) => [unit.path, unit]));
    for (const { file, citation, path, anchor } of this.#unchecked) {
      const unit = byPath.get(path);
      if (unit) this.#findAnchor(file, citation, unit, anchor);
    }
  }

  #warn(file: LinkedFile, citation: Citation, finding: Finding): undefined {
    this.diagnostics.push(diagnostic("warning", locate(file, citation), finding));
  }

  #followPath(file: LinkedFile, citation: Citation): AtomNode | undefined {
    const from = file.unit.path;
    const { path: written, anchor } = splitTarget(citation.target);
    const found =
      written === "" ? { path: from } : (this.paths.find(from, written) ?? this.#inNamedSkill(file, citation, written));
    // In backticks, `Makefile.md` for makefile.md is more likely another file than a slip.
    if (!found || ("wrongCase" in found && citation.type === "path" && !written.includes("/"))) {
      if (!wasMeantAsFile(citation, written, from, this.paths)) return undefined;
      const siblings = file.place.skill ? (this.#filesBySkill.get(file.place.skill) ?? []) : [];
      return this.#warn(file, citation, missingFile(written, from, this.paths, siblings));
    }
    if ("wrongCase" in found) this.#warn(file, citation, wrongCase(written, found.path));
    this.cited.get(file)?.add(found.path);

    const target =
      this.symbols.byPath.get(found.path) ??
      (citation.type === "link" ? this.symbols.byPath.get(`${found.path}/SKILL.md`) : undefined);
    if (!target && anchor && isMarkdown(found.path) && this.paths.corpus.has(found.path)) {
      this.#unchecked.push({ file, citation, path: found.path, anchor });
    }
    // A bare `SKILL.md` in backticks speaks of any such file.
    if (!target || (citation.type === "path" && written === "SKILL.md")) return undefined;
    const lines = anchor ? this.#findAnchor(file, citation, target.unit, anchor) : undefined;
    return anchor && lines ? nodeAtAnchor(target, lines) : ownNode(target);
  }

  #findAnchor(file: LinkedFile, citation: Citation, unit: SourceUnit, anchor: string): [number, number] | undefined {
    const anchors = this.symbols.anchorsOf(unit);
    const lines = lookUpAnchor(anchors, anchor);
    if (lines || !wasMeantAsAnchor(citation, anchor)) return lines;
    return this.#warn(
      file,
      citation,
      missingAnchor(anchor, unit === file.unit ? "this file" : unit.path, anchors.keys()),
    );
  }

  /** "`references/api.md` of the payments skill": a path in another skill, which the file names. */
  #inNamedSkill(file: LinkedFile, { type }: Citation, written: string): { path: string } | undefined {
    if (type !== "path" || !written.includes("/")) return undefined;
    const { corpus } = this.paths;
    const path = this.paths.namesakes(written).find((namesake) => {
      const { skill } = corpus.place(namesake);
      if (skill === undefined || !`/${namesake}`.endsWith(`/${written}`)) return false;
      const folder = baseName(folderOf(skill));
      return (
        written.startsWith(`${folder}/`) ||
        decodeText(corpus.read(file.unit.path) ?? new Uint8Array()).text.includes(folder)
      );
    });
    return path === undefined ? undefined : { path };
  }

  /** A marker is looked for in the file, then its skill, then everywhere. */
  #followMarker(file: LinkedFile, citation: Citation): AtomNode | undefined {
    const anchor = citation.target;
    const holders = this.symbols.markers.get(anchor) ?? [];
    const inSkill = holders.filter(({ place }) => place.skill === file.place.skill);
    const candidates = holders.includes(file) ? [file] : inSkill.length > 0 ? inSkill : holders;
    const [holder] = candidates;
    const lines = holder && this.symbols.anchorsOf(holder.unit).get(anchor);
    if (holder && lines) return candidates.length === 1 ? nodeAtAnchor(holder, lines) : undefined;
    // Text about the syntax has one-word stand-ins: [ref: #anchor], [ref: #x].
    if (
      citation.doubtful ||
      !anchor.includes("-") ||
      /^(?:anchor|section|some|my|your)-|-$/.test(anchor) ||
      this.symbols.anchorsOf(file.unit).has(anchor)
    )
      return undefined;
    return this.#warn(file, citation, missingAnchor(anchor, "any compiled file", this.symbols.markers.keys()));
  }
}

function addSeeAlso(source: AtomNode, target: AtomNode, citation: Citation): void {
  const isOwnText =
    source === target ||
    source.parent === target.id ||
    (source.file === target.file && source === ownNode(source.file));
  if (isOwnText || source.edges.some((edge) => edge.target === target.id)) return;
  source.edges.push({ type: "see-also", target: target.id, inferred: true, at: locate(source.file, citation) });
}
