import { kindFields } from "@skillpress/model/kinds";
import {
  type AtomTerms,
  FIELD_MAX,
  FIELD_SHIFT,
  SEARCH_FIELDS,
  type SearchField,
} from "@skillpress/model/search/fields";
import type { Block } from "../lower/block.ts";
import type { FieldValue, Projectable } from "../project/projectable.ts";
import { Lexicon } from "./lexicon.ts";

const TAG_KEYS = new Set(["tags", "keywords", "triggers", "libraries", "category", "domain", "aliases"]);
const DESCRIBING_KEYS = new Set(["when_to_use", "subject", "title", "label", "summary"]);
/** Settings, and what is said of other things: a registry of other skills, a trigger's shell probe. */
const UNSEARCHED_KEYS = new Set([
  "id",
  "version",
  "license",
  "model",
  "color",
  "ondemand",
  "files",
  "reason",
  "author",
]);

const lexicon = new Lexicon();
/** Packed counts by term number. All zero between atoms. */
let tally = new Int32Array(1 << 16);

/** Collects the search terms of one file's atoms. A block is read once, though its file and its section both hold it. */
export class TermCollector {
  readonly #byBlock = new Map<Block, number[]>();

  collect(atom: Projectable): AtomTerms {
    const seen: number[] = [];
    const lengths = SEARCH_FIELDS.map(() => 0);
    const add = (name: SearchField, terms: readonly number[]): void => {
      const field = SEARCH_FIELDS.indexOf(name);
      lengths[field] = (lengths[field] as number) + terms.length;
      addToTally(terms, field, seen);
    };
    for (const [field, text] of declaredText(atom)) add(field, lexicon.scan(text));
    for (const block of atom.blocks) {
      const terms = this.#byBlock.get(block) ?? lexicon.scan(block.source);
      this.#byBlock.set(block, terms);
      add(block.type === "heading" || block.type === "code" ? block.type : "text", terms);
    }
    const counts = new Uint32Array(2 * seen.length);
    for (let index = 0; index < seen.length; index++) {
      const term = seen[index] as number;
      counts[2 * index] = lexicon.keys[term] as number;
      counts[2 * index + 1] = tally[term] as number;
      tally[term] = 0;
    }
    return { counts, lengths };
  }
}

function addToTally(terms: readonly number[], field: number, seen: number[]): void {
  if (tally.length < lexicon.keys.length) {
    const larger = new Int32Array(2 * lexicon.keys.length);
    larger.set(tally);
    tally = larger;
  }
  const packed = tally;
  const one = 1 << (FIELD_SHIFT[field] as number);
  const full = (FIELD_MAX[field] as number) << (FIELD_SHIFT[field] as number);
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index] as number;
    const counts = packed[term] as number;
    if (counts === 0) seen.push(term);
    if ((counts & full) !== full) packed[term] = counts + one;
  }
}

function* declaredText({
  role,
  kind,
  title,
  source,
  description,
  fields,
  cards,
}: Projectable): Generator<[SearchField, string]> {
  // People ask for a skill by its folder as often as by its name.
  const folder = role === "skill" ? source.split("/").at(-2) : undefined;
  yield ["name", folder && folder !== title ? `${title} ${folder}` : title];
  if (description) yield ["description", description];
  // Not avoid_when: it names what the section is the wrong answer to.
  for (const { what, problem, use_when, expected } of cards)
    yield ["card", `${what} ${problem} ${use_when} ${expected}`];
  const keyFields = kindFields(kind);
  const pending = fields
    .filter(({ inBody }) => !inBody)
    .map(({ name, value }): [string, FieldValue, SearchField] => [name, value, "text"]);
  for (const [key, value, outer] of pending) {
    if (UNSEARCHED_KEYS.has(key)) continue;
    const isDescribing = DESCRIBING_KEYS.has(key) || key === keyFields[0];
    const field = TAG_KEYS.has(key) ? "tags" : isDescribing ? "description" : outer;
    if (typeof value === "string") yield [field, value];
    else for (const [innerKey, inner] of Object.entries(value)) pending.push([innerKey, inner, field]);
  }
}
