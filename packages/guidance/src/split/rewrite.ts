import { applyFixes, type Edit } from "@skillpress/model/apply-edits";
import type { LineRange } from "@skillpress/model/atom";
import { type Definition, Definitions } from "./definitions.ts";
import { type Document, holdsLine, onLines } from "./document.ts";
import type { Link } from "./links.ts";
import type { Move, Relinker } from "./relink.ts";

interface MendedLink {
  /** Where it is written now, and the file that it ends up in. */
  file: string;
  line: number;
  endsIn: string;
  old: string;
  new: string;
}

/** Cuts the new files from the old one's bytes, so that each keeps its encoding and line ends. */
export class Rewriter {
  readonly mended: MendedLink[] = [];
  readonly copied: { definition: Definition; endsIn: string }[] = [];
  readonly #skill: Document;
  readonly #definitions: Definitions;

  constructor(readonly relinker: Relinker) {
    this.#skill = relinker.skill;
    this.#definitions = new Definitions(relinker.skill);
  }

  /** SKILL.md, with its pointer, if it has one, in the place of each section that moves. */
  skill(additions: readonly Edit[] = []): Uint8Array {
    const { moves } = this.relinker;
    const { lines, links, path, bytes } = this.#skill;
    const staying = [...moves, undefined].map(
      (move, index): LineRange => [(moves[index - 1]?.lines[1] ?? 0) + 1, move?.stubEnd ?? lines.count],
    );
    const missing = this.#definitions.missingFrom(staying);
    const edits = moves.flatMap((move): Edit[] => {
      const [start, end] = [lines.offset(move.stubEnd + 1), lines.offset(move.lines[1] + 1)];
      const copies = missing.filter(({ line }) => holdsLine(move.lines, line)).map((found) => this.#copy(found, path));
      const left = [move.pointer, ...copies].filter(Boolean).join("\n\n");
      const isBlankBelow = move.lines[1] < lines.count && lines.isBlank(move.lines[1] + 1);
      const isBlankAbove = lines.isBlank(move.stubEnd);
      if (left === "")
        return [{ start, end: isBlankAbove && isBlankBelow ? lines.offset(move.lines[1] + 2) : end, text: "" }];
      const gap = lines.isBlank(move.lines[1] + 1) ? "" : "\n";
      // Inserted first and cut after: as one edit, line ends that the two texts share could pair up wrongly.
      return [
        { start, end: start, text: `${isBlankAbove ? "" : "\n"}${left}\n${gap}` },
        { start, end, text: "" },
      ];
    });
    const kept = staying.flatMap((range) => onLines(links, range));
    return applyFixes(bytes, [[...additions, ...edits, ...this.#mend(kept, path, path)]]);
  }

  /** A moved section, followed by the definitions that it needs and by `note`. */
  reference({ lines: range, path, blocks }: Move, note: string): Uint8Array {
    const { lines, links, bytes } = this.#skill;
    const [start, end] = [lines.offset(range[0]), lines.offset(range[1] + 1)];
    const missing = this.#definitions.missingFrom([range]);
    const added = [...missing.map((definition) => this.#copy(definition, path)), note].join("\n\n");
    const last = blocks.at(-1);
    const ownLabels = new Set(onLines(this.#definitions.all, range).map(({ label }) => label));
    // At the end, an open block would swallow the additions, and the section's own definition would win over a copy.
    const goesFirst =
      (last?.type === "code" && last.openFence !== undefined) ||
      last?.type === "html" ||
      missing.some(({ label }) => ownLabels.has(label));
    const addition = goesFirst
      ? { start, end: start, text: `${added}\n\n` }
      : { start: end, end, text: `${lines.text[end - 1] === "\n" ? "" : "\n"}\n${added}\n` };
    const cuts = [
      { start: 0, end: start, text: "" },
      { start: end, end: lines.text.length, text: "" },
    ];
    return applyFixes(bytes, [[addition, ...cuts, ...this.#mend(onLines(links, range), this.#skill.path, path)]]);
  }

  /** Another file of the skill, if one of its links would otherwise break. */
  other({ path, links, bytes }: Document): Uint8Array | undefined {
    const edits = this.#mend(links, path, path);
    return edits.length > 0 ? applyFixes(bytes, [edits]) : undefined;
  }

  #mend(links: readonly Link[], file: string, endsIn: string): Edit[] {
    return links.flatMap((link) => {
      const { line, start, typed } = link;
      const text = this.relinker.destination(link, file, endsIn);
      if (text === typed) return [];
      this.mended.push({ file, line, endsIn, old: typed, new: text });
      return { start, end: start + typed.length, text };
    });
  }

  #copy(definition: Definition, endsIn: string): string {
    const { lines, links, path } = this.#skill;
    this.copied.push({ definition, endsIn });
    let [text, cursor] = ["", definition.start];
    const edits = this.#mend(onLines(links, definition.lines), path, endsIn);
    for (const edit of edits.sort((a, b) => a.start - b.start)) {
      text += lines.text.slice(cursor, edit.start) + edit.text;
      cursor = edit.end;
    }
    return (text + lines.text.slice(cursor, definition.end)).trim();
  }
}
