import { wordsOf } from "@skillpress/compiler/markdown";
import { countTokens } from "@skillpress/model/tokens";
import { isStepHeading } from "../audit/flow.ts";
import { languageOf } from "../audit/language.ts";
import { findCandidates } from "../split/candidates.ts";
import type { Document } from "../split/document.ts";
import { claimPath } from "../split/file-names.ts";
import { originNote } from "../split/pointer.ts";
import { type Move, Relinker } from "../split/relink.ts";
import { Rewriter } from "../split/rewrite.ts";
import type { Surroundings } from "../split/surroundings.ts";
import { areNeighbours, chooseParts, type Part } from "./parts.ts";
import { type Row, signpost, tableOf } from "./table.ts";

/** The share of a skill that may stay before what guides the whole task has to move as well. */
const SHARE_TO_KEEP = 0.4;

/** The files that change or are new when a skill is made lean, by path from its folder. None if nothing can move. */
export function planLean(skill: Document, surroundings: Surroundings): Map<string, Uint8Array> {
  const heldLines = [...surroundings.heldLines, ...linesWithArguments(skill)].sort((a, b) => a.line - b.line);
  const found = findCandidates(skill, heldLines);
  const { mainSections } = found;
  const parts = chooseParts(skill, found, heldLines, (1 - SHARE_TO_KEEP) * countTokens(skill.lines.text));
  const [firstPart] = parts;
  if (!firstPart) return new Map();

  const { description } = skill.frontmatter?.data ?? {};
  const language = languageOf(typeof description === "string" ? description : "", skill.blocks);
  const taken = new Set(surroundings.takenNames);
  const rows = parts.map((part): Row => ({ part, path: claimPath(part.sections[0].name, taken) }));
  const moving = new Set(parts.flatMap(({ sections }) => sections.map(({ section }) => section)));
  const stepStays = mainSections.some((section) => isStepHeading(section.title) && !moving.has(section));
  const moves = runsOf(rows).flatMap((run) => {
    const { keepsHeading, sections } = run[0].part;
    const hasStep = run.some(({ part }) => part.sections[0].purpose === "step");
    // Without a word in its place, what stays around it would read as if it were whole.
    const leavesGap = keepsHeading || !mainSections.includes(sections[0].section) || (hasStep && stepStays);
    const pointer = leavesGap ? signpost(run, language) : "";
    return run.map(({ part, path }, index) => toMove(skill, part, path, index === 0 ? pointer : ""));
  });

  const firstMoved = firstPart.sections[0].lines[0];
  const next = mainSections.find(({ title, lines }) => isStepHeading(title) || lines[1] >= firstMoved);
  const { depth, lines } = next ?? firstPart.sections[0].section;
  const rewriter = new Rewriter(new Relinker(skill, moves, surroundings.startsAtSkill));
  const note = originNote(skill.path, language);
  const files = new Map(moves.map((move) => [move.path, rewriter.reference(move, note)]));
  for (const other of surroundings.others) {
    const mended = rewriter.other(other);
    if (mended) files.set(other.path, mended);
  }
  const at = skill.lines.offset(lines[0]);
  const gap = lines[0] === 1 || skill.lines.isBlank(lines[0] - 1) ? "" : "\n";
  const table = { start: at, end: at, text: `${gap}${tableOf(rows, depth, language)}\n\n` };
  return files.set(skill.path, rewriter.skill([table]));
}

/** The rows, grouped by whether nothing stays between them. */
function runsOf(rows: readonly Row[]): [Row, ...Row[]][] {
  const runs: [Row, ...Row[]][] = [];
  for (const [index, row] of rows.entries()) {
    const before = rows[index - 1];
    if (before && areNeighbours(before.part, row.part)) runs.at(-1)?.push(row);
    else runs.push([row]);
  }
  return runs;
}

function toMove(skill: Document, { sections, keepsHeading }: Part, path: string, pointer: string): Move {
  const [first, last] = [sections[0], sections.at(-1) ?? sections[0]];
  if (keepsHeading) return { ...first, path, pointer };
  // The rule under a section goes with it, or the rules of all that moved would pile up.
  const below = skill.lines.slice([last.lines[1] + 1, last.section.lines[1]]);
  const end = last.section.lines[1] > last.lines[1] && /^[-*_\s]+$/.test(below) ? last.section.lines[1] : last.lines[1];
  return { ...first, blocks: last.blocks, lines: [first.lines[0], end], stubEnd: first.lines[0] - 1, path, pointer };
}

/** A host fills in `$1` and named arguments only in SKILL.md, and only a skill that takes arguments means them so. */
function linesWithArguments({ frontmatter, lines }: Document): { line: number }[] {
  const data = frontmatter?.data ?? {};
  if (!("argument-hint" in data || "arguments" in data || lines.text.includes("$ARGUMENTS"))) return [];
  const names = new Set(wordsOf(data.arguments).flatMap((words) => words.split(" ")));
  const isArgument = ([, name = ""]: RegExpMatchArray): boolean => /^\d$/.test(name) || names.has(name);
  return lines.text
    .split("\n")
    .flatMap((text, index) => ([...text.matchAll(/\$(\w+)(?![.,]\d)/g)].some(isArgument) ? { line: index + 1 } : []));
}
