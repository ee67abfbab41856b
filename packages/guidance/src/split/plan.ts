import { sum } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { countTokens } from "@skillpress/model/tokens";
import { languageOf } from "../audit/language.ts";
import { type Candidate, findCandidates, type KeptSection } from "./candidates.ts";
import { type Change, listChanges } from "./changes.ts";
import { choose, type Option } from "./choose.ts";
import { type Document, onLines } from "./document.ts";
import { claimPath } from "./file-names.ts";
import { originNote, pointerTo } from "./pointer.ts";
import { type Move, Relinker } from "./relink.ts";
import { Rewriter } from "./rewrite.ts";
import { fits, type Size, sizeOf } from "./size.ts";
import type { Surroundings } from "./surroundings.ts";

export interface FileWrite {
  /** From the skill's folder. */
  path: string;
  bytes: Uint8Array;
  /** Absent for a new file. */
  previous?: Uint8Array;
}

export interface Plan {
  status: "within-budget" | "split" | "unreachable";
  before: Size;
  after: Size;
  /** Where the limits are out of reach: the size with everything moved that can be. */
  smallest?: Size;
  changes: Change[];
  kept: (KeptSection & { tokens: number })[];
  /** In an order that leaves the skill whole if it is cut short: SKILL.md is last. */
  writes: FileWrite[];
}

/** A blank line and the pointer. */
const POINTER_LINES = 2;
const SPARE_SHARE = 0.05;

export function planSplit(skill: Document, surroundings: Surroundings, limits: Size): Plan {
  const frontmatterEnd = skill.frontmatter?.range.lines[1] ?? 0;
  const before = sizeOf(skill.lines.text, frontmatterEnd);
  const untouched = { before, after: before, changes: [], writes: [] };
  if (fits(before, limits)) return { status: "within-budget", ...untouched, kept: [] };

  const description = skill.frontmatter?.data.description;
  const language = languageOf(typeof description === "string" ? description : "", skill.blocks);
  const found = findCandidates(skill, surroundings.heldLines);
  const kept = found.kept.map((section) => ({ ...section, tokens: countTokens(skill.lines.slice(section.lines)) }));
  const toMove = (candidate: Candidate, taken: Set<string>): Move => {
    const path = claimPath(candidate.name, taken);
    const markers = onLines(skill.markers, [candidate.stubEnd + 1, candidate.lines[1]]).map(({ anchor }) => anchor);
    return { ...candidate, path, pointer: pointerTo(path, candidate, markers, language) };
  };
  const options = found.candidates.map((candidate): Option => {
    const { stubEnd, lines } = candidate;
    const { pointer } = toMove(candidate, new Set());
    const tokens = countTokens(skill.lines.slice([stubEnd + 1, lines[1]])) - countTokens(`\n${pointer}`);
    return { candidate, tokens, lines: lines[1] - stubEnd - POINTER_LINES };
  });

  // What a move frees is an estimate, since links and definitions change too. So measure, and ask for what is lacking.
  const needed = { tokens: before.tokens - limits.tokens, lines: before.lines - limits.lines };
  for (;;) {
    const chosen = choose(options, needed, SPARE_SHARE * limits.tokens);
    const taken = new Set(surroundings.takenNames);
    const moves = chosen.map(({ candidate }) => toMove(candidate, taken));
    const rewriter = new Rewriter(new Relinker(skill, moves, surroundings.startsAtSkill));
    const bytes = rewriter.skill();
    const after = sizeOf(decodeText(bytes).text, frontmatterEnd);
    if (fits(after, limits)) {
      const note = originNote(skill.path, language);
      const writes: FileWrite[] = moves.map((move) => ({ path: move.path, bytes: rewriter.reference(move, note) }));
      for (const other of surroundings.others) {
        const mended = rewriter.other(other);
        if (mended) writes.push({ path: other.path, bytes: mended, previous: other.bytes });
      }
      writes.push({ path: skill.path, bytes, previous: skill.bytes });
      return { status: "split", before, after, changes: listChanges(rewriter), kept, writes };
    }
    for (const unit of ["tokens", "lines"] as const) {
      if (after[unit] <= limits[unit]) continue;
      const freed = sum(chosen, (option) => option[unit]);
      if (freed < needed[unit]) return { status: "unreachable", ...untouched, smallest: after, kept };
      needed[unit] = freed + after[unit] - limits[unit];
    }
  }
}
