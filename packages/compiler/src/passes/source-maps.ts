import { decodeText, positionAt } from "@skillpress/model/decode";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import type { Corpus } from "../discover/corpus.ts";
import type { SourceUnit, Transformed } from "../lower/unit.ts";
import type { TextEdit } from "../pass.ts";

/** `edits` are in order, and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? 0);
}

/** Leads from the text that transforms made back to what the author wrote. */
export class SourceMaps {
  readonly #files = new Map<string, { written: string; lines: Lines; rounds: Transformed["rounds"] }>();

  constructor(units: readonly SourceUnit[], corpus: Corpus) {
    for (const { path, transformed } of units) {
      if (!transformed) continue;
      const written = decodeText(corpus.readAsWritten(path) ?? new Uint8Array()).text;
      this.#files.set(path, { written, lines: new Lines(transformed.text), rounds: transformed.rounds });
    }
  }

  /** A finding in text that a transform wrote goes to the start of what that replaced. */
  diagnosticAsWritten(found: Diagnostic): Diagnostic {
    if (this.#files.size === 0) return found;
    const related = found.related?.map((place) => this.#locate(place));
    return { ...this.#locate(found), ...(related && { related }) };
  }

  /** Nothing if the fix touches what a transform changed, since the author's file does not hold that. */
  fixAsWritten(path: string, fix: readonly TextEdit[]): TextEdit[] | undefined {
    let edits: (TextEdit | undefined)[] = [...fix];
    for (const round of this.#files.get(path)?.rounds.toReversed() ?? []) {
      edits = edits.map((edit) => edit && editBefore(round, edit));
    }
    return edits.every((edit) => edit !== undefined) ? edits : undefined;
  }

  #locate<Place extends Location>(place: Place): Place {
    const file = this.#files.get(place.file);
    if (!file) return place;
    const offset = file.lines.offset(place.line) + Math.min(place.column - 1, file.lines.at(place.line).length);
    const before = file.rounds.reduceRight((at, round) => offsetBefore(round, at), offset);
    return { ...place, ...positionAt(file.written, before) };
  }
}

function growthOf({ start, end, text }: TextEdit): number {
  return text.length - (end - start);
}

function offsetBefore(round: readonly TextEdit[], offset: number): number {
  let before = offset;
  for (const edit of round) {
    if (before < edit.start) break;
    if (before < edit.start + edit.text.length) return edit.start;
    before -= growthOf(edit);
  }
  return before;
}

function editBefore(round: readonly TextEdit[], { start, end, text }: TextEdit): TextEdit | undefined {
  let growth = 0;
  for (const edit of round) {
    if (end - growth <= edit.start) break;
    if (start - growth < edit.start + edit.text.length) return undefined;
    growth += growthOf(edit);
  }
  return { start: start - growth, end: end - growth, text };
}
