import type { Atom, LineRange } from "@skillpress/model/atom";
import { oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildSet } from "../build-set.ts";
import { Outline } from "./outline.ts";

/** A compiled Markdown file, ready to be cut. */
export class SourceFile {
  constructor(
    readonly atom: Atom,
    readonly sections: readonly Atom[],
    readonly outline: Outline,
  ) {}

  slice([first, last]: LineRange): string {
    return this.outline.lines.slice(first - 1, last).join("\n");
  }

  /** The smallest atom that holds a line. */
  atomAt(line: number): Atom {
    return this.sections.findLast(({ source: { lines } }) => lines[0] <= line && line <= lines[1]) ?? this.atom;
  }
}

/** How many files stay cut between queries. */
const MAX_KEPT = 500;

const keptFiles = oncePerObject<BuildSet, Map<Atom, SourceFile>>(() => new Map());

/** Takes the atom of a whole file. */
export function openSource(build: BuildSet, atom: Atom): SourceFile {
  const kept = keptFiles(build);
  let file = kept.get(atom);
  if (!file) {
    const lines = decodeText(build.read(sourcePath(atom.source.path))).text.split("\n");
    const sections = build.atoms.partsOf(atom.id).filter(({ role }) => role === "section");
    file = new SourceFile(
      atom,
      sections.sort((a, b) => a.source.lines[0] - b.source.lines[0]),
      new Outline(lines),
    );
    if (kept.size === MAX_KEPT) kept.clear();
    kept.set(atom, file);
  }
  return file;
}
