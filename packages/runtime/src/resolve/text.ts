import type { Atom, LineRange } from "@skillpress/model/atom";
import { splitBoundaries } from "@skillpress/model/boundaries";
import { groupBy } from "@skillpress/model/collections";
import type { BuildSet } from "../build-set.ts";
import { formatLineRange } from "../line-range.ts";
import type { Block } from "../passages/blocks.ts";
import type { ResolvedPassage } from "../passages/excerpts.ts";
import { openSource, type SourceFile } from "../passages/source-file.ts";
import { type Graph, graphOf } from "./graph.ts";
import { isWhole } from "./loads.ts";
import type { MoreEntry } from "./more.ts";
import { withoutRepeats } from "./repeats.ts";
import type { Resolution } from "./resolution.ts";

const HOW_TO_LOAD = "Not loaded; `skillpress show` or prime_read takes an id or SOURCE#L1-L9:";
/** In characters. */
const GIST_LENGTH = 48;

/** The projections in order, each skill followed by its passages, and then what did not load. Ready for a prompt. */
export function resolutionText(
  build: BuildSet,
  { atoms, passages, more }: Resolution,
  read = build.read.bind(build),
): string {
  const graph = graphOf(build);
  const atomOf = (id: string): Atom => graph.atom(id) as Atom;
  const fileOf = (atom: Atom): Atom => (atom.role === "section" ? atomOf(atom.parent as string) : atom);
  const cut = new Set(passages.map(({ atom }) => atom));
  const cutFiles = new Set([...cut].map((id) => fileOf(atomOf(id))));
  const parts = atoms.map(({ id, level, path }) => {
    const atom = atomOf(id);
    if (cut.has(id) && atom.parent) return { text: "", atom, whole: true };
    const whole = isWhole(atom, level);
    const isInPassages = cutFiles.has(atom) || [...cutFiles].some(({ parent }) => parent === id);
    // A typed atom's core has its fields, which no passage does.
    const byTitle = isInPassages && !whole && atom.role !== "atom";
    return { text: byTitle ? title(atom, read) : read(path).toString().trimEnd(), atom, whole: whole || byTitle };
  });
  for (const [file, own] of groupBy(passages, ({ atom }) => fileOf(atomOf(atom)))) {
    const skill = file.parent ?? file.id;
    const last = parts.findLastIndex(({ atom }) => [fileOf(atom).id, fileOf(atom).parent].includes(skill));
    parts.splice(last < 0 ? parts.length : last + 1, 0, {
      text: excerpt(openSource(build, file), own),
      atom: file,
      whole: true,
    });
  }
  // A core leaves out what its file gives in full.
  for (const file of groupBy(parts, ({ atom }) => atom.source.path).values()) {
    const given = file.flatMap(({ whole, text }) => (whole ? text : [])).join("\n");
    for (const part of file) if (given && !part.whole) part.text = withoutRepeats(part.text, given);
  }
  return [
    ...parts.flatMap(({ text }) => (text ? `${text}\n` : [])),
    ...(more.length > 0 ? [moreText(graph, more)] : []),
  ].join("\n");
}

/** What is left of a skill's core where its passages stand in for it: what it is for, and what it is not for. */
function title({ name, kind, description, projection }: Atom, read: BuildSet["read"]): string {
  const summary = read(projection.summary).toString().trim();
  const boundaries = splitBoundaries(description).boundaries.filter((boundary) => !summary.includes(boundary));
  return `# ${name} (${kind})\n${[summary, ...boundaries].join(" ")}`;
}

/** Passages of one file in reading order, with a mark wherever lines are left out. */
function excerpt(file: SourceFile, passages: readonly ResolvedPassage[]): string {
  const isGiven = ({ first }: Block): boolean => passages.some(({ lines }) => lines[0] <= first && first <= lines[1]);
  const runs: { lines: LineRange; isGiven: boolean }[] = [];
  for (const block of file.outline.blocks) {
    const run = runs.at(-1);
    if (run?.isGiven === isGiven(block)) run.lines[1] = block.last;
    else runs.push({ lines: [block.first, block.last], isGiven: isGiven(block) });
  }
  const texts = runs.map(({ lines, isGiven }, index) => {
    const touches = runs[index - 1]?.lines[1] === lines[0] - 1;
    return `${touches ? "\n" : "\n\n"}${isGiven ? file.slice(lines) : `[… ${formatLineRange(lines)}]`}`;
  });
  return `Source: ${file.atom.source.path}${texts.join("")}`.trimEnd();
}

/** A part's id ends in its heading or file name, which says enough unless it runs on through further headings. */
function isNamedByItsId(atom: Atom | undefined): boolean {
  return atom?.parent !== undefined && !(atom.role === "section" && / \/ | to /.test(atom.name));
}

export function moreText(graph: Graph, more: readonly MoreEntry[]): string {
  const lines = more.map(({ id, summary, tokens }, index) => {
    const gist =
      summary.length > GIST_LENGTH
        ? `${summary.slice(0, GIST_LENGTH).replace(/[\s,;:]+\S*$|[\ud800-\udbff]$/, "")}…`
        : summary;
    return `${id} (${tokens}${index === 0 ? " tokens" : ""})${isNamedByItsId(graph.atom(id)) ? "" : `: ${gist}`}\n`;
  });
  return lines.length > 0 ? `${HOW_TO_LOAD}\n${lines.join("")}` : "";
}
