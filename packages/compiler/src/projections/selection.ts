import { type Form, sentenceForms } from "./abridge.ts";
import type { Budget } from "./budget.ts";
import { endsOnColon, type Passage } from "./passages.ts";

/** What the mark of a cut costs. */
const CUT_TOKENS = 8;
const LONG_NEED = 300;
/** Counting is the costly part, so text is taken not to fit once it has this many characters for each token left. */
export const CHARACTERS_PER_TOKEN = 5.5;

type Forms = Map<Passage, Form>;

/**
 * The passages chosen for a core. It takes none without all that it needs, and no lead-in without the start of what it
 * introduces, so no order of choosing can mislead.
 */
export class Selection {
  shown: Forms = new Map();
  room: number;
  /** The tokens of what is shown, without the marks between. */
  spent = 0;
  /** Whether a passage waits for the exception or fix that follows it. */
  needsLater = true;
  readonly #budget: Budget;
  readonly #first: Passage | undefined;
  readonly #earlier: Forms[] = [];

  constructor(passages: readonly Passage[], budget: Budget) {
    this.#budget = budget;
    this.#first = passages[0];
    this.room = budget.tokens - CUT_TOKENS;
  }

  isWhole(passage: Passage): boolean {
    return this.shown.get(passage)?.text === passage.text;
  }

  /** Shows all of the passages, each in the form given, if they and their needs fit. */
  take(wanted: Iterable<[Passage, Form]>): boolean {
    const offer = this.#price(wanted);
    if (!offer) return false;
    this.#earlier.push(this.shown);
    this.shown = offer.shown;
    this.room -= offer.cost;
    this.spent += offer.textCost;
    return true;
  }

  takeWhole(...passages: Passage[]): boolean {
    return this.take(passages.map((passage) => [passage, passage]));
  }

  /** Shows the longest of a passage's forms that fits, after the whole of `leading`. They must be shortest first. */
  takeLongest(passage: Passage, forms: readonly Form[], leading: readonly Passage[] = []): boolean {
    const longer = forms.filter(({ text }) => text.length > (this.shown.get(passage)?.text.length ?? 0));
    const withForm = (index: number): Forms =>
      new Map<Passage, Form>(leading.map((lead) => [lead, lead])).set(passage, longer[index] as Form);
    let [low, high] = [0, longer.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#price(withForm(middle))) low = middle + 1;
      else high = middle;
    }
    return low > 0 && this.take(withForm(low - 1));
  }

  /** Runs `fill` with only a share of the room that is left. */
  within(share: number, fill: () => void): void {
    const held = Math.ceil(this.room * (1 - share));
    this.room -= held;
    fill();
    this.room += held;
  }

  /** Gives up what was taken last, for good: no room comes back. False if nothing is left. */
  undo(): boolean {
    const earlier = this.#earlier.pop();
    if (earlier) this.shown = earlier;
    return earlier !== undefined;
  }

  #price(wanted: Iterable<[Passage, Form]>): { shown: Forms; cost: number; textCost: number } | undefined {
    const group = this.#withNeeds(wanted);
    if (!group) return undefined;
    let textCost = 0;
    for (const [passage, { text }] of group) {
      const before = this.shown.get(passage)?.text;
      if (text !== before) textCost += this.#budget.cost(text) - (before ? this.#budget.cost(before) : 0);
      if (textCost > this.room + CUT_TOKENS) return undefined;
    }
    const shown = new Map(this.shown);
    group.forEach((form, passage) => void shown.set(passage, form));
    const cost = textCost + CUT_TOKENS * (this.#cuts(shown) - this.#cuts(this.shown));
    return cost > this.room ? undefined : { shown, cost, textCost };
  }

  #cuts(shown: Forms): number {
    let cuts = Number(!this.#first || !shown.has(this.#first));
    shown.forEach(({ rest }, { next }) => {
      if (rest !== undefined || (next && !shown.has(next))) cuts++;
    });
    return cuts;
  }

  #withNeeds(wanted: Iterable<[Passage, Form]>): Forms | undefined {
    const group = new Map(wanted);
    const has = (passage: Passage): boolean => group.has(passage) || this.shown.has(passage);
    /** Adds a passage, and those after it up to the first that says something itself. */
    const addFrom = (start: Passage | undefined, mayCut: boolean): boolean => {
      for (let passage = start; passage; passage = passage.next) {
        const isLong = mayCut && !passage.introduces && passage.text.length > LONG_NEED;
        if (!has(passage)) group.set(passage, (isLong && sentenceForms(passage, LONG_NEED).at(-1)) || passage);
        if (!passage.introduces) return true;
      }
      return false;
    };
    let length = 0;
    for (const [passage, { text, rest }] of group) {
      length += text.length - (this.shown.get(passage)?.text.length ?? 0);
      if (passage.type === "skipped" || length > (this.room + CUT_TOKENS) * CHARACTERS_PER_TOKEN) return undefined;
      const { parent, needs, introduces, type } = passage;
      // A lead-in that was shown without its last sentence no longer introduces anything.
      if (parent && !group.has(parent) && !this.isWhole(parent)) group.set(parent, parent);
      const isLeadIn = introduces && rest === undefined && (type === "text" || type === "item" || endsOnColon(text));
      if (isLeadIn && !addFrom(passage.next, true)) return undefined;
      for (const need of needs) {
        // An exception or a fix is in its first sentence, while what a passage continues is in the last.
        const isLater = need.lines[0] > passage.lines[0];
        if (!has(need) && (this.needsLater || !isLater) && !addFrom(need, isLater)) return undefined;
      }
    }
    return group;
  }
}
