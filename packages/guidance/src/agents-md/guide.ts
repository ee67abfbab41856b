import type { HeadingBlock, MarkdownProcessor } from "@skillpress/compiler/markdown";
import { folderOf } from "@skillpress/compiler/repo";
import type { LineRange } from "@skillpress/model/atom";
import { type SectionName, sectionNamed } from "./contract.ts";
import { type Document, headingsOf, readDocument, type Section, sectionsOf } from "./document.ts";
import { SIGNATURE_OPENING } from "./signature.ts";

/** An AGENTS.md. */
export interface Guide extends Document {
  /** The empty path at the root. */
  folder: string;
  isManaged: boolean;
  /** Without those that maintainers have put in the Free Region under titles of their own. */
  sections: (Section & { name?: SectionName })[];
  /** From its heading to the line before whatever follows it. */
  freeRegion?: LineRange;
  /** Every heading that lays claim to be the Free Region, at any level. */
  freeHeadings: HeadingBlock[];
}

export function readGuide(path: string, bytes: Uint8Array, processor: MarkdownProcessor): Guide {
  const document = readDocument(path, bytes, processor);
  const headings = headingsOf(document);
  const freeRegion = findFreeRegion(headings, document.bodyEnd);
  const isInside = ({ lines: [line] }: HeadingBlock): boolean =>
    freeRegion !== undefined && line > freeRegion[0] && line <= freeRegion[1];
  const sections = sectionsOf(document.blocks)
    .filter(({ heading }) => !isInside(heading))
    .map((section) => ({ ...section, name: sectionNamed(section.heading.prose) }));
  const freeHeadings = headings.filter(
    (heading) => sectionNamed(heading.prose) === "Free Region" && !isInside(heading),
  );
  const hasSignature =
    document.signatureLine !== undefined ||
    document.blocks.some(({ type, source }) => type === "quote" && SIGNATURE_OPENING.test(source));
  const isManaged = hasSignature || freeHeadings.length > 0;
  return { ...document, folder: folderOf(path), isManaged, sections, freeRegion, freeHeadings };
}

/** Only a `##` heading of the contract ends it. Text above a maintainer's `---` rule is a heading too, but does not. */
function findFreeRegion(headings: readonly HeadingBlock[], bodyEnd: number): LineRange | undefined {
  const named = headings.filter(({ depth, prose }) => depth === 2 && sectionNamed(prose));
  const start = named.find(({ prose }) => sectionNamed(prose) === "Free Region")?.lines[0];
  if (start === undefined) return undefined;
  const next = named.find(({ lines: [first, last] }) => first > start && first === last);
  return [start, next ? next.lines[0] - 1 : bodyEnd];
}

export function isInFreeRegion({ freeRegion }: Guide, line: number): boolean {
  return freeRegion !== undefined && line >= freeRegion[0] && line <= freeRegion[1];
}

export function sectionOf({ sections }: Guide, wanted: SectionName): Section | undefined {
  return sections.find(({ name }) => name === wanted);
}

/** What the model wrote: the text above the Free Region, and from there to the signature. */
export function authoredParts({ lines, bodyEnd, freeRegion }: Guide): [above: string, below: string] {
  const [first, last] = freeRegion ?? [bodyEnd + 1, bodyEnd];
  const between = (from: number, to: number): string => lines.text.slice(lines.offset(from), lines.offset(to + 1));
  return [between(1, first - 1), between(last + 1, bodyEnd)];
}
