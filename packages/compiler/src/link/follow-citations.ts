import { type Diagnostic, diagnostic, type Finding } from "@skillpress/model/diagnostic";
import { isMarkdown } from "../discover/paths.ts";
import type { Citation, SourceUnit } from "../lower/unit.ts";
import { lookUpAnchor, missingAnchor, wasMeantAsAnchor } from "./broken-links.ts";
import { CitedPaths } from "./cited-paths.ts";
import type { PathFinder } from "./find-path.ts";
import { type AtomNode, type LinkedFile, locate, nodeAtAnchor, ownNode } from "./node.ts";
import type { Symbols } from "./symbols.ts";

/** A citation that leads to an atom. */
export interface Link {
  file: LinkedFile;
  line: number;
  target: AtomNode;
}

/** Follows links, backticked paths and `[ref: #x]` citations: to atoms, to files to copy, and to warnings. */
export class CitationFollower {
  readonly diagnostics: Diagnostic[] = [];
  readonly links: Link[] = [];
  /** The paths that each file cites. */
  readonly cited = new Map<LinkedFile, Set<string>>();
  /** Links to anchors in files that are not compiled, which have to be parsed before they can be judged. */
  readonly #unchecked: { file: LinkedFile; citation: Citation; path: string; anchor: string }[] = [];
  readonly #citedPaths: CitedPaths;

  constructor(
    readonly symbols: Symbols,
    readonly paths: PathFinder,
  ) {
    this.#citedPaths = new CitedPaths(paths);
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
        if (target) this.links.push({ file, line: citation.line, target });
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
    const { written, anchor, path, fault } = this.#citedPaths.destinationOf(citation, file.unit.path);
    if (fault) this.#warn(file, citation, fault);
    if (path === undefined) return undefined;
    if (!citation.isOutput) this.cited.get(file)?.add(path);

    const target =
      this.symbols.byPath.get(path) ??
      (citation.type === "link" ? this.symbols.byPath.get(`${path}/SKILL.md`) : undefined);
    if (!target && anchor && isMarkdown(path) && this.paths.corpus.has(path)) {
      this.#unchecked.push({ file, citation, path, anchor });
    }
    // A bare `SKILL.md` in backticks speaks of any such file.
    if (!target || (citation.type === "path" && written === "SKILL.md")) return undefined;
    const lines = anchor ? this.#findAnchor(file, citation, target.unit, anchor) : undefined;
    return anchor && lines ? nodeAtAnchor(target, lines) : ownNode(target);
  }

  #findAnchor(file: LinkedFile, citation: Citation, unit: SourceUnit, anchor: string): [number, number] | undefined {
    const anchors = this.symbols.anchorsOf(unit, file);
    const lines = lookUpAnchor(anchors, anchor);
    if (lines || !wasMeantAsAnchor(citation, anchor)) return lines;
    return this.#warn(file, citation, missingAnchor(anchor, unit === file.unit ? "this file" : unit.path, anchors));
  }

  /** A marker is looked for in the file, then its skill, then everywhere. */
  #followMarker(file: LinkedFile, citation: Citation): AtomNode | undefined {
    const anchor = citation.target;
    const holders = this.symbols.markers.get(anchor) ?? [];
    const inSkill = holders.filter(({ place }) => place.skill === file.place.skill);
    const candidates = holders.includes(file) ? [file] : inSkill.length > 0 ? inSkill : holders;
    const [holder] = candidates;
    const lines = holder && this.symbols.anchorsOf(holder.unit, file).get(anchor);
    if (holder && lines) return candidates.length === 1 ? nodeAtAnchor(holder, lines) : undefined;
    // Text about the syntax has one-word stand-ins: [ref: #anchor], [ref: #x].
    if (
      citation.doubtful ||
      !anchor.includes("-") ||
      /^(?:anchor|section|some|my|your)-|-$/.test(anchor) ||
      this.symbols.anchorsOf(file.unit, file).has(anchor)
    )
      return undefined;
    return this.#warn(file, citation, missingAnchor(anchor, "any compiled file", this.symbols.markers));
  }
}
