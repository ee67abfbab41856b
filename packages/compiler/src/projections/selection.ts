import { type Form, sentenceForms } from "./abridge.ts";
import type { Budget } from "./budget.ts";
import { endsOnColon, type Passage } from "./passages.ts";

/** What the mark of a cut costs. */
const CUT_TOKENS = 8;
const LONG_NEED = 300;
/** Counting is the costly part, so text is taken not to fit once it has this many characters for each token left. */
export const CHARACTERS_PER_TOKEN = 5.5;

type Forms = Map<Passage, Form>;

/** What it would take to show some passages. */
interface Offer {
  forms: Forms;
  cost: number;
  /** Without the marks between. */
  textCost: number;
}

/**
 * The passages chosen for a core. It takes none without all that it needs, and no lead-in without the start of what it
 * introduces, so no order of choosing can mislead.
 */
export class Selection {
  readonly shown: Forms = new Map();
  room: number;
  /** The tokens of what is shown, without the marks between. */
  spent = 0;
  /** Whether a passage waits for the exception or fix that follows it. */
  needsLater = true;
  readonly #budget: Budget;
  readonly #taken: Forms[] = [];

  constructor(budget: Budget) {
    this.#budget = budget;
    this.room = budget.tokens - CUT_TOKENS;
  }

  /** How often something was taken. */
  get takings(): number {
    return this.#taken.length;
  }

  isWhole(passage: Passage): boolean {
    return this.shown.get(passage)?.text === passage.text;
  }

  /** Shows all of the passages, each in the form given, if they and their needs fit. */
  take(wanted: Forms): boolean {
    return this.#accept(this.#price(wanted));
  }

  takeWhole(...passages: Passage[]): boolean {
    return this.take(whole(passages));
  }

  /** Shows the longest of a passage's forms that fits, after the whole of `leading`. They must be shortest first. */
  takeLongest(passage: Passage, forms: readonly Form[], leading: readonly Passage[]): boolean {
    const shownLength = this.shown.get(passage)?.text.length ?? 0;
    let best: Offer | undefined;
    let low = forms.findIndex(({ text }) => text.length > shownLength);
    for (let high = low < 0 ? low : forms.length; low < high; ) {
      const middle = (low + high) >> 1;
      const offer = this.#price(whole(leading).set(passage, forms[middle] as Form));
      if (offer) low = middle + 1;
      else high = middle;
      best = offer ?? best;
    }
    return this.#accept(best);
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
    if (!this.#taken.pop()) return false;
    this.shown.clear();
    for (const forms of this.#taken) this.#show(forms);
    return true;
  }

  #accept(offer: Offer | undefined): boolean {
    if (!offer) return false;
    this.#taken.push(offer.forms);
    this.#show(offer.forms);
    this.room -= offer.cost;
    this.spent += offer.textCost;
    return true;
  }

  #show(forms: Forms): void {
    forms.forEach((form, passage) => void this.shown.set(passage, form));
  }

  #price(forms: Forms): Offer | undefined {
    if (!this.#addNeeds(forms)) return undefined;
    const { shown } = this;
    let textCost = 0;
    let newCuts = 0;
    for (const passage of forms.keys()) {
      const { text, rest } = forms.get(passage) as Form;
      const before = shown.get(passage);
      if (text !== before?.text)
        textCost += this.#budget.cost(text) - (before?.text ? this.#budget.cost(before.text) : 0);
      if (textCost > this.room + CUT_TOKENS) return undefined;
      const { previous, next } = passage;
      const hadGapAfter = next !== undefined && !shown.has(next);
      if (rest !== undefined || (hadGapAfter && !forms.has(next))) newCuts++;
      if (before) newCuts -= Number(before.rest !== undefined || hadGapAfter);
      else if (!previous || (!forms.has(previous) && this.#endsWhole(previous))) newCuts--;
    }
    const cost = textCost + CUT_TOKENS * newCuts;
    return cost > this.room ? undefined : { forms, cost, textCost };
  }

  #endsWhole(passage: Passage): boolean {
    const form = this.shown.get(passage);
    return form !== undefined && form.rest === undefined;
  }

  /** False if a need cannot be shown, or all of them plainly do not fit. */
  #addNeeds(forms: Forms): boolean {
    let length = 0;
    for (const passage of forms.keys()) {
      const { text, rest } = forms.get(passage) as Form;
      const { parent, needs, introduces, type } = passage;
      length += text.length - (this.shown.get(passage)?.text.length ?? 0);
      if (type === "skipped" || length > (this.room + CUT_TOKENS) * CHARACTERS_PER_TOKEN) return false;
      // A lead-in that was shown without its last sentence no longer introduces anything.
      if (parent && !forms.has(parent) && !this.isWhole(parent)) forms.set(parent, parent);
      const isLeadIn = introduces && rest === undefined && (type === "text" || type === "item" || endsOnColon(text));
      if (isLeadIn && !this.#addFrom(passage.next, forms, true)) return false;
      for (const need of needs) {
        // An exception or a fix is in its first sentence, while what a passage continues is in the last.
        const isLater = need.lines[0] > passage.lines[0];
        const isWanted = !forms.has(need) && !this.shown.has(need) && (this.needsLater || !isLater);
        if (isWanted && !this.#addFrom(need, forms, isLater)) return false;
      }
    }
    return true;
  }

  /** Adds a passage, and those after it up to the first that says something itself. */
  #addFrom(start: Passage | undefined, forms: Forms, mayCut: boolean): boolean {
    for (let passage = start; passage; passage = passage.next) {
      if (!forms.has(passage) && !this.shown.has(passage)) {
        const isLong = mayCut && !passage.introduces && passage.text.length > LONG_NEED;
        forms.set(passage, (isLong && sentenceForms(passage, LONG_NEED).at(-1)) || passage);
      }
      if (!passage.introduces) return true;
    }
    return false;
  }
}

function whole(passages: readonly Passage[]): Forms {
  const forms: Forms = new Map();
  for (const passage of passages) forms.set(passage, passage);
  return forms;
}
