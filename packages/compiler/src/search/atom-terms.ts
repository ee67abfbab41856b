import { splitBoundaries } from "@skillpress/model/boundaries";
import { kindFields } from "@skillpress/model/kinds";
import { type AtomTerms, SEARCH_FIELDS, type SearchField } from "@skillpress/model/search/fields";
import { Lexicon } from "@skillpress/model/search/lexicon";
import { negated, termsOf } from "@skillpress/model/search/terms";
import type { Block } from "../lower/block.ts";
import type { FieldValue, Projectable } from "../projections/projectable.ts";
import { Tally } from "./tally.ts";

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

const [DESCRIPTION, TEXT, HEADING, CODE] = (["description", "text", "heading", "code"] as const).map((name) =>
  SEARCH_FIELDS.indexOf(name),
);

/** Where a text's keys start and end in the lexicon. */
interface Span {
  start: number;
  end: number;
}

let lexicon: Lexicon | undefined;
const tally = new Tally();

/**
 * Collects the search terms of one file's atoms. A block is read once, though its file and its section both hold it.
 * Making a collector ends the use of the one before.
 */
export class TermCollector {
  readonly #byBlock = new Map<Block, Span>();
  readonly #lexicon: Lexicon;

  constructor() {
    lexicon ??= new Lexicon();
    lexicon.clear();
    this.#lexicon = lexicon;
  }

  collect(atom: Projectable): AtomTerms {
    const lengths = SEARCH_FIELDS.map(() => 0);
    const add = (field: number, { start, end }: Span): void => {
      lengths[field] = (lengths[field] as number) + end - start;
      tally.add(this.#lexicon.keys, start, end, field);
    };
    const boundaries: string[] = [];
    for (const [field, text] of declaredText(atom)) {
      const scope = field === "description" && atom.role !== "section" ? splitBoundaries(text) : undefined;
      if (scope) boundaries.push(...scope.boundaries);
      add(SEARCH_FIELDS.indexOf(field), this.#scan(scope?.purpose ?? text));
    }
    // A word that also says what the atom is for, as in "For Word files, not for PDF files", is not against it.
    for (const { key } of boundaries.length > 0 ? termsOf(boundaries.join(" ")) : []) {
      if (!tally.has(key | 0)) tally.add(Int32Array.of(negated(key)), 0, 1, DESCRIPTION as number);
    }
    for (const block of atom.blocks) {
      let span = this.#byBlock.get(block);
      if (!span) {
        span = this.#scan(block.source);
        this.#byBlock.set(block, span);
      }
      add((block.type === "heading" ? HEADING : block.type === "code" ? CODE : TEXT) as number, span);
    }
    return { counts: tally.take(), lengths };
  }

  #scan(text: string): Span {
    const start = this.#lexicon.length;
    this.#lexicon.scan(text);
    return { start, end: this.#lexicon.length };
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
  if (fields.length === 0) return;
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
