import { posix } from "node:path";
import type { Atom, LineRange } from "@skillpress/model/atom";
import { groupBy, sum, uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { countTokens } from "@skillpress/model/tokens";
import { cost, isWhole, type Load } from "../resolve/loads.ts";
import { direct } from "../resolve/select.ts";
import type { Selection } from "../resolve/selection.ts";
import type { QueryTerm } from "../search/ranker.ts";
import type { Block } from "./blocks.ts";
import { directionToFile, STEP_DETAILS, type StepDetail, withContext } from "./context.ts";
import type { Passage } from "./outline.ts";
import { bestBlock, type RankedPassage } from "./rank.ts";
import type { SourceFile } from "./source-file.ts";

/** Lines of an atom that the text has in place of one of its projections. */
export interface ResolvedPassage {
  atom: string;
  /** Of the atom's source file. */
  lines: LineRange;
  tokens: number;
}

export interface Candidate extends RankedPassage {
  /** The file of the skill that it is from, which may say when to read its references. */
  skill: SourceFile;
  /** What it was ranked by. */
  terms: readonly QueryTerm[];
}

type Placed = Pick<Candidate, "file" | "skill" | "passage">;

interface Piece {
  file: SourceFile;
  block: Block;
}

/** About what the text spends on the mark for a gap, and on naming a file. */
const GAP_TOKENS = 8;
const FILE_TOKENS = 24;
/** About what a passage brings with it. */
const CONTEXT_TOKENS = 30;
/** What the rest of a passage's earlier steps is worth, against the passage. */
const EARLIER_STEPS = 0.7;
/** The share of the room that the context of the best passage, and of any other, may take before it is shortened. */
const CONTEXT_SHARES = { best: 0.6, other: 0.2 };

/** The blocks that are chosen from a selection's skills, passage by passage. */
export class Excerpts {
  /** What each chosen passage added, in the order of choosing. */
  readonly #additions: Piece[][] = [];
  /** Those that came with less than the whole of their earlier steps. */
  readonly #shortened = new Set<Passage>();
  readonly #chosen = new Set<Block>();

  constructor(readonly selection: Selection) {}

  /** Whether the text has a block, by itself or within an atom that loads whole. */
  has({ file, block }: Piece): boolean {
    return (
      this.#chosen.has(block) ||
      [file.atom, file.atomAt(block.first)].some(({ id }) => {
        const load = this.selection.loads.get(id);
        return load !== undefined && isWhole(load.atom, load.level);
      })
    );
  }

  lacks({ file, passage }: RankedPassage): boolean {
    return passage.blocks.some((block) => !this.has({ file, block }));
  }

  /** Adds what gives the most chance for its tokens, with its context, until about `room` tokens are spent. */
  fill(candidates: readonly Candidate[], room: number): void {
    let left = room;
    const worth = ({ chance, tokens }: Candidate): number => chance / (tokens + CONTEXT_TOKENS);
    const open = candidates.filter(({ isWorthLoading }) => isWorthLoading).sort((a, b) => b.chance - a.chance);
    // Each skill's likeliest goes first whatever its size, or many small ones would leave it no room.
    const leading = uniqueBy(open, ({ skill }) => skill);
    for (const best of leading) {
      const allowance = best.tokens + (CONTEXT_SHARES.best * room) / leading.length;
      left -= this.add(best, left, allowance);
      if (this.lacks(best))
        left -= this.add({ ...best, passage: bestBlock(best.passage, best.terms) }, left, allowance);
    }
    // A passage whose earlier steps were shortened asks for the rest of them, ahead of weaker passages.
    let waiting: { candidate: Candidate; worth: number }[] = [];
    const completeFrom = (least: number): void => {
      for (const { candidate, worth } of waiting) if (worth >= least) left -= this.add(candidate, left);
      waiting = waiting.filter(({ worth }) => worth < least);
    };
    for (const candidate of open.sort((a, b) => worth(b) - worth(a))) {
      completeFrom(worth(candidate));
      if (candidate.tokens <= left && this.lacks(candidate)) {
        // Only the best passage is worth having with no more than the titles of its earlier steps.
        left -= this.add(candidate, left, candidate.tokens + CONTEXT_SHARES.other * room, ["whole", "opening"]);
      }
      const tokens = this.#shortened.has(candidate.passage) ? this.costOf(candidate) : 0;
      if (tokens > 0) waiting.push({ candidate, worth: EARLIER_STEPS * worth({ ...candidate, tokens }) });
    }
    completeFrom(0);
  }

  /** Adds a passage with as much of its context as `allowance` admits, if it fits `room`. Returns what that takes. */
  add(candidate: Placed, room: number, allowance = room, details: readonly StepDetail[] = STEP_DETAILS): number {
    for (const detail of details) {
      const pieces = this.#piecesOf(candidate, detail);
      const tokens = this.#estimate(pieces);
      if (tokens > room || (tokens > allowance && detail === "whole")) continue;
      const needed = this.#meetContracts(pieces, room - tokens);
      if (needed === undefined || pieces.length === 0) return 0;
      for (const { block } of pieces) this.#chosen.add(block);
      this.#additions.push(pieces);
      if (detail !== "whole") this.#shortened.add(candidate.passage);
      return tokens + needed;
    }
    return 0;
  }

  /** What a passage would take with all of its context. */
  costOf(candidate: Placed): number {
    return this.#estimate(this.#piecesOf(candidate, "whole"));
  }

  /** Takes back the passage that was chosen last. False if there is none. */
  dropLast(): boolean {
    const pieces = this.#additions.pop();
    for (const { block } of pieces ?? []) this.#chosen.delete(block);
    return pieces !== undefined;
  }

  filesWithGaps(): Atom[] {
    const hasGap = (file: SourceFile): boolean => file.outline.blocks.some((block) => !this.has({ file, block }));
    return this.#files()
      .filter(hasGap)
      .map(({ atom }) => atom);
  }

  /** In reading order: a skill's own file, then its references as they were chosen. */
  list(): ResolvedPassage[] {
    return this.#files().flatMap((file) => {
      const runs: { atom: Atom; lines: LineRange }[] = [];
      let isJoined = false;
      for (const block of file.outline.blocks) {
        const [run, isChosen] = [runs.at(-1), this.#chosen.has(block)];
        if (isChosen) {
          const atom = file.atomAt(block.first);
          if (run?.atom === atom && isJoined) run.lines[1] = block.last;
          else runs.push({ atom, lines: [block.first, block.last] });
        }
        isJoined = isChosen;
      }
      return runs.map(({ atom, lines }) => ({ atom: atom.id, lines, tokens: countTokens(`${file.slice(lines)}\n`) }));
    });
  }

  #files(): SourceFile[] {
    const files = [...new Set(this.#additions.flat().map(({ file }) => file))];
    return files.sort((a, b) => Number(a.atom.parent !== undefined) - Number(b.atom.parent !== undefined));
  }

  #piecesOf({ file, skill, passage }: Placed, detail: StepDetail): Piece[] {
    const pieces = [...withContext(file.outline, passage, detail)].map((block) => ({ file, block }));
    const pointer = file === skill ? [] : directionToFile(skill.outline, posix.basename(file.atom.source.path));
    return [...pointer.map((block) => ({ file: skill, block })), ...pieces].filter((piece) => !this.has(piece));
  }

  #estimate(pieces: readonly Piece[]): number {
    return sum(
      groupBy(pieces, ({ file }) => file),
      ([file, inFile]) => {
        const added = new Set(inFile.map(({ block }) => block));
        const isIn = (block: Block | undefined): boolean => !block || added.has(block) || this.#chosen.has(block);
        const { blocks } = file.outline;
        const gaps = sum(added, (block) =>
          Number(!isIn(blocks[block.place - 1]) && !this.#chosen.has(blocks[block.place + 1] as Block)),
        );
        const isNamed = this.#additions.some((earlier) => earlier.some((piece) => piece.file === file));
        return sum(added, ({ tokens }) => tokens) + gaps * GAP_TOKENS + (isNamed ? 0 : FILE_TOKENS);
      },
    );
  }

  /**
   * Part of an atom is bound by the contract of the whole. Loads what that needs and returns its tokens, or gives
   * undefined if it clashes or does not fit.
   */
  #meetContracts(pieces: readonly Piece[], room: number): number | undefined {
    const { selection } = this;
    const isBound = (atom: Atom): boolean =>
      selection.needs(atom).some(({ via }) => via !== "part-of") || selection.graph.clashes(atom.id).length > 0;
    const atoms = [...new Set(pieces.map(({ file, block }) => file.atomAt(block.first)))];
    const seeds = atoms
      .filter((atom) => !selection.loads.has(atom.id) && isBound(atom))
      .map((atom) => direct(atom, "summary"));
    if (seeds.length === 0) return 0;
    const closure = selection.closure(seeds);
    if (closure instanceof SkillpressError) return void selection.refuse((seeds[0] as Load).atom, closure);
    if (cost(closure) > room || cost([...selection.loads.values(), ...closure]) > selection.budget) return undefined;
    selection.add(closure);
    return cost(closure);
  }
}
