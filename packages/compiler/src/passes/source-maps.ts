import { decodeText, positionAt } from "@skillpress/model/decode";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import type { Corpus } from "../discover/corpus.ts";
import type { SourceEdit, SourceUnit } from "../lower/unit.ts";
import type { TextEdit } from "../pass.ts";

/** `edits` are in order, and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? 0);
}

/** Leads from the text that transforms made back to what the author wrote. */
export class SourceMaps {
  readonly #files = new Map<
    string,
    { path: string; written: string; lines: Lines; rounds: (readonly SourceEdit[])[] }
  >();

  constructor(units: readonly SourceUnit[], corpus: Corpus) {
    const rounds = new Map<string, (readonly SourceEdit[])[]>(
      [...corpus.rendered].map(([path, { edits }]) => [path, [edits]]),
    );
    for (const { path, transformed } of units) {
      if (transformed) rounds.set(path, [...(rounds.get(path) ?? []), ...transformed.rounds]);
    }
    const textOf = (bytes: Uint8Array = new Uint8Array()): string => decodeText(bytes).text;
    for (const [path, own] of rounds) {
      const [written, lines] = [textOf(corpus.readAsWritten(path)), new Lines(textOf(corpus.read(path)))];
      this.#files.set(path, { path: corpus.templates.get(path) ?? path, written, lines, rounds: own });
    }
  }

  /** A finding in text that a transform wrote goes to the start of what that replaced. */
  diagnosticAsWritten(found: Diagnostic): Diagnostic {
    // A template's own faults were found in it as it was written.
    if (this.#files.size === 0 || found.rule.startsWith("template/")) return found;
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
    return { ...place, file: file.path, ...positionAt(file.written, before) };
  }
}

function growthOf({ start, end, text }: TextEdit): number {
  return text.length - (end - start);
}

function offsetBefore(round: readonly SourceEdit[], offset: number): number {
  let before = offset;
  for (const edit of round) {
    if (before < edit.start) break;
    const [start, end] = edit.origin ?? [edit.start, edit.start];
    if (before < edit.start + edit.text.length) return Math.min(start + before - edit.start, end);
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
