import { kindSpec } from "@skillpress/model/kinds";
import { oneLine } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { flattenValue } from "./fields.ts";
import { gistOf } from "./gist.ts";
import type { Projectable } from "./projectable.ts";
import { isChinese, repeats } from "./sentences.ts";
import { type Shortened, shorten, shortenCleanly } from "./shorten.ts";

/** `content` is the atom's blocks without its title. */
export function summarise(atom: Projectable, content: readonly Block[], budget: Budget): Shortened {
  const declared = declaredSummary(atom);
  if (declared) return shorten(declared, budget);

  const title = headingLabel(oneLine(atom.title)) || atom.kind;
  const gist = oneLine(gistOf(content, title));
  if (!gist) return shorten(atom.parentTitle ? `${title} (${oneLine(atom.parentTitle)})` : title, budget);
  if (repeats(gist.slice(0, title.length * 2), title, true)) return shorten(gist, budget);

  const hasColon = /: |：/.test(title + gist.slice(0, 60));
  const prefix = title + (hasColon ? " — " : isChinese(title) ? "：" : ": ");
  // Where the heading crowds the gist out, the gist is worth more.
  return shortenCleanly(gist, budget, prefix) ?? shortenCleanly(gist, budget) ?? shorten(gist, budget, prefix);
}

function declaredSummary(atom: Projectable): string {
  const what = atom.role === "section" ? oneLine(atom.cards[0]?.what ?? "") : "";
  return what || summaryFromFields(atom) || oneLine(atom.description ?? "");
}

function summaryFromFields({ kind, fields, role }: Projectable): string {
  if (fields.length === 0) return "";
  // A host's own `name` or `title` is no summary of a file whose kind was only inferred.
  const wordsOf = (name: string): string => {
    const field = fields.find((candidate) => candidate.name === name);
    return field && (role !== "document" || name !== "title") ? flattenValue(field.value) : "";
  };
  const parts = kindSpec(kind).summary.map(wordsOf);
  if (parts.includes("")) return "";
  return kind === "value" ? `${parts.join("")} ${wordsOf("unit")}`.trim() : parts.join(" → ");
}
