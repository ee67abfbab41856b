import { shorterForms } from "./abridge.ts";
import type { Budget } from "./budget.ts";
import type { Passage } from "./passages.ts";

/** What a line that marks a cut costs. */
const CUT_TOKENS = 9;
const LONG_NEED = 300;
/** Counting is the costly part, so text is taken not to fit once it has this many characters for each token left. */
export const CHARACTERS_PER_TOKEN = 5.5;

/** The passages chosen for a core. It takes none without all that it needs, so no order of choosing can mislead. */
export class Selection {
  /** Each passage shown, with its text: its own, or a shorter form. */
  readonly shown = new Map<Passage, string>();
  room: number;
  readonly #budget: Budget;
  /** How many passages directly under each heading are not shown. */
  readonly #unshown = new Map<Passage | undefined, number>();
  readonly #opened = new Set<Passage | undefined>();
  readonly #takings: Passage[][] = [];

  constructor(passages: readonly Passage[], budget: Budget) {
    this.#budget = budget;
    this.room = budget.tokens;
    for (const { type, heading } of passages)
      if (type !== "heading") this.#unshown.set(heading, (this.#unshown.get(heading) ?? 0) + 1);
  }

  /** Shows all of the passages, each as the text given, if they and their needs fit. */
  take(wanted: Iterable<[Passage, string]>): boolean {
    const group = new Map(wanted);
    let length = 0;
    for (const [passage, text] of group) {
      length += text.length - (this.shown.get(passage)?.length ?? 0);
      if (length > this.room * CHARACTERS_PER_TOKEN) return false;
      const { parent, needs } = passage;
      // A lead-in that was shown without its last sentence no longer introduces anything.
      if (parent && !group.has(parent) && this.shown.get(parent) !== parent.text) group.set(parent, parent.text);
      for (const need of needs) {
        if (group.has(need) || this.shown.has(need)) continue;
        // An exception or a fix is in its first sentence, while what a passage continues is in the last.
        const mayCut = need.lines[0] > passage.lines[0] && need.text.length > LONG_NEED;
        group.set(need, (mayCut && shorterForms(need, LONG_NEED).at(-1)) || need.text);
      }
    }
    let cost = 0;
    for (const [passage, text] of group) {
      cost += this.#costOver(passage, text);
      if (cost > this.room) return false;
    }
    const added = [...group.keys()].filter((passage) => !this.shown.has(passage));
    const unshown = new Map<Passage | undefined, number>();
    for (const { type, heading } of added)
      if (type !== "heading") unshown.set(heading, (unshown.get(heading) ?? this.#unshown.get(heading) ?? 0) - 1);
    for (const [heading, count] of unshown)
      cost += CUT_TOKENS * (Number(count > 0) - Number(this.#opened.has(heading)));
    if (cost > this.room) return false;

    for (const [heading, count] of unshown) {
      this.#unshown.set(heading, count);
      this.#opened.add(heading);
    }
    for (const [passage, text] of group) this.shown.set(passage, text);
    if (added.length > 0) this.#takings.push(added);
    this.room -= cost;
    return true;
  }

  takeWhole(passage: Passage): boolean {
    return this.take([[passage, passage.text]]);
  }

  /** Runs `fill` with only a share of the room that is left. */
  within<Result>(share: number, fill: () => Result): Result {
    const held = Math.ceil(this.room * (1 - share));
    this.room -= held;
    const result = fill();
    this.room += held;
    return result;
  }

  /** The tokens left for a passage's own text once what it stands under is shown. */
  roomFor(passage: Passage): Budget {
    const shown = this.shown.get(passage);
    let room =
      this.room + (shown ? this.#budget.cost(shown) : 0) - (this.#opened.has(passage.heading) ? 0 : CUT_TOKENS);
    for (let above = passage.parent; above; above = above.parent) room -= this.#costOver(above, above.text);
    return this.#budget.resized(room);
  }

  /** Gives up what was taken last. False if nothing is left. */
  undo(): boolean {
    const last = this.#takings.pop();
    for (const passage of last ?? []) this.shown.delete(passage);
    return last !== undefined;
  }

  #costOver(passage: Passage, text: string): number {
    const before = this.shown.get(passage);
    if (text === before) return 0;
    if (text.length - (before?.length ?? 0) > this.room * CHARACTERS_PER_TOKEN) return Infinity;
    return this.#budget.cost(text) - (before === undefined ? 0 : this.#budget.cost(before));
  }
}
