import type { FileReport, Position } from "@skillpress/model/diagnostic";
import type { Lines } from "@skillpress/model/markdown/lines";
import { LIMITS } from "../limits.ts";
import { Cursor } from "./cursor.ts";
import { type Container, readBareText } from "./read-bare-text.ts";
import { readIndentedBlock, readQuoted, readQuotedBlock } from "./read-strings.ts";
import { ATOM_HEAD, KEY, NEXT_KEY, type PrimeAtom, type PrimeValue, SEPARATOR, unquote } from "./syntax.ts";

/** A file with more is something other than Prime. */
const MAX_FAULTS = 1000;
const BLOCK_QUOTES = /"""/y;
const BAR = /\|[+-]?[^\S\n]*(?=\n|$)/y;
const NEXT_ITEM = /[^\S\n]+["[{]/y;
const STRAY_WORD = /[^\s"[{},]*[^\S\n]*/y;
/** Editors curl quotes, and other languages allow single ones. */
const OTHER_QUOTES = /^(?:[“„][^“”]*[“”]|‘[^‘’]*’|'[^']*')$/;
const SEMICOLON = /;(?=[^\S\n]*(?:[\n}]|\/\/))/y;
const EXCERPT = /[^\n]{0,30}/y;

/** Reads the atoms of a `.prime` file. After a fault it carries on at the next field or atom. */
export function parsePrime(lines: Lines, report: FileReport): PrimeAtom[] {
  return new Parser(new Cursor(lines), report).atoms();
}

class Parser {
  /** Set while the open brackets of an atom that cannot be finished are given up. */
  #isAbandoned = false;

  constructor(
    readonly cursor: Cursor,
    readonly report: FileReport,
  ) {}

  atoms(): PrimeAtom[] {
    const { cursor } = this;
    const atoms: PrimeAtom[] = [];
    for (
      cursor.skipSpaceAndComments();
      cursor.next !== "" && !this.#hasTooManyFaults();
      cursor.skipSpaceAndComments()
    ) {
      const [start, at] = [cursor.offset, cursor.position()];
      const [, kind, name = ""] = cursor.take(ATOM_HEAD) ?? [];
      if (kind === undefined) {
        this.#unexpected("an atom", "Write `kind Name { field: value }`, and start a comment with //.");
        this.#skipToAtom();
        continue;
      }
      this.#isAbandoned = false;
      const fields = this.#mapping(cursor.position(cursor.offset - 1), 0);
      const text = cursor.text.slice(start, cursor.offset).trimEnd();
      const lastLine = cursor.position(start + text.length - 1).line;
      atoms.push({ kind, name: unquote(name), at, lines: [at.line, lastLine], text, fields });
      if (cursor.next === ",") cursor.offset++;
    }
    if (this.#hasTooManyFaults())
      this.#fail(cursor.position(), "There are too many faults to read on.", "Mend those above, or exclude the file.");
    return atoms;
  }

  #mapping(at: Position, depth: number): PrimeValue {
    const { cursor } = this;
    const container: Container = { closer: "}", line: at.line };
    const parts = new Map<string, PrimeValue>();
    while (this.#hasEntry(container, at)) {
      const keyAt = cursor.position();
      const written = cursor.take(KEY)?.[1];
      if (written === undefined) {
        this.#unexpected("a field", "Write `name: value`. Put text of several lines between triple quotes.");
        cursor.take(STRAY_WORD);
        if (!cursor.peek(SEPARATOR)) this.#value(container, depth);
        continue;
      }
      const key = unquote(written);
      const earlier = parts.get(key);
      if (earlier) this.#reportRepeat(key, keyAt, earlier.at);
      if (this.#findValue(keyAt)) parts.set(key, this.#value(container, depth));
      else this.#fail(keyAt, `The field "${key}" has no value.`, 'Give it one, such as "" or [], or remove it.');
    }
    return { value: Object.fromEntries([...parts].map(([key, { value }]) => [key, value])), at, parts };
  }

  #list(at: Position, depth: number): PrimeValue {
    const container: Container = { closer: "]", line: at.line };
    const items: PrimeValue[] = [];
    while (this.#hasEntry(container, at)) items.push(this.#value(container, depth));
    return { value: items.map(({ value }) => value), at, parts: new Map(items.entries()) };
  }

  /** Moves to a container's next entry, or past its end. */
  #hasEntry({ closer, line }: Container, openedAt: Position): boolean {
    const { cursor } = this;
    if (this.#isAbandoned || this.#hasTooManyFaults()) return false;
    for (cursor.skipSpaceAndComments(); /[,，]/.test(cursor.next); cursor.skipSpaceAndComments()) cursor.offset++;
    if (cursor.next === closer) {
      cursor.offset++;
      return false;
    }
    const at = cursor.position();
    const isOutdented = at.line > line && at.column <= cursor.indentOf(line) + 1;
    this.#isAbandoned = cursor.next === "" || (isOutdented && cursor.peek(ATOM_HEAD) !== null);
    const leavesList = closer === "]" && (cursor.next === "}" || (isOutdented && cursor.peek(NEXT_KEY)));
    if (!this.#isAbandoned && !leavesList) return true;
    this.#fail(openedAt, `This ${closer === "]" ? "[" : "{"} is never closed.`, `Add ${closer} where it ends.`);
    return false;
  }

  /** Moves to a field's value, which may start on a later line. */
  #findValue(keyAt: Position): boolean {
    const { cursor } = this;
    cursor.skipSpaceAndComments();
    const isOnLaterLine = cursor.position().line > keyAt.line;
    return !/^[,\]}]?$/.test(cursor.next) && !(isOnLaterLine && (cursor.peek(NEXT_KEY) || cursor.peek(ATOM_HEAD)));
  }

  #value(container: Container, depth: number): PrimeValue {
    const { cursor } = this;
    const [start, at, faults] = [cursor.offset, cursor.position(), this.report.diagnostics.length];
    if (cursor.take(BAR)) return { value: readIndentedBlock(cursor), at };
    const delimited = this.#delimited(at, depth);
    if (delimited) {
      cursor.take(SEMICOLON);
      const ends = cursor.peek(SEPARATOR) || cursor.peek(container.closer === "]" ? NEXT_ITEM : NEXT_KEY);
      if (ends || cursor.position().line > at.line || this.#isAbandoned) return delimited;
      // More follows, as in `"Inter" or "Arial"` or `[a link](url)`, so all of it is text.
      this.report.diagnostics.length = faults;
    }
    const text = readBareText(cursor, container, start);
    if (OTHER_QUOTES.test(text)) return { value: text.slice(1, -1), at };
    return { value: text === "true" || text === "false" ? text === "true" : text, at };
  }

  #delimited(at: Position, depth: number): PrimeValue | undefined {
    const { cursor } = this;
    const opener = cursor.next;
    if (opener === '"') return { value: this.#string(at), at };
    if (opener !== "[" && opener !== "{") return undefined;
    if (depth >= LIMITS.nesting) {
      this.report.add("error", at, {
        rule: "input/too-deep",
        message: `Lists or mappings nest more than ${LIMITS.nesting} deep here.`,
        hint: "Flatten them, or name the file under `exclude` in skillpress.yaml.",
      });
      this.#skipToAtom();
      this.#isAbandoned = true;
      return { value: null, at };
    }
    cursor.offset++;
    return opener === "[" ? this.#list(at, depth + 1) : this.#mapping(at, depth + 1);
  }

  #string(at: Position): string {
    const { cursor } = this;
    const isBlock = cursor.peek(BLOCK_QUOTES) !== null;
    const text = isBlock ? readQuotedBlock(cursor) : readQuoted(cursor);
    if (text !== undefined) return text;
    if (isBlock) {
      this.#fail(at, 'This """ block is never closed.', 'End it with """.');
      return readIndentedBlock(cursor);
    }
    this.#fail(at, "This string is never closed.", 'End it with ", and write a quote inside it as \\".');
    // The brackets that end the line may be those of its containers.
    const line = cursor.takeLine();
    let end = line.length;
    while (" \t,]}".includes(line.charAt(end - 1))) end--;
    cursor.offset -= line.length - end;
    return line.slice(1, end);
  }

  #skipToAtom(): void {
    const { cursor } = this;
    do {
      cursor.takeLine();
      cursor.skipSpaceAndComments();
    } while (cursor.next !== "" && !cursor.peek(ATOM_HEAD));
  }

  #hasTooManyFaults(): boolean {
    return this.report.diagnostics.length >= MAX_FAULTS;
  }

  #reportRepeat(key: string, at: Position, earlier: Position): void {
    this.report.add("warning", at, {
      rule: "prime/repeated-field",
      message: `The field "${key}" is given twice, and only the last one counts.`,
      hint: "Remove one of them, or join their values.",
      related: [{ ...earlier, file: this.report.file, message: "The value that is dropped." }],
    });
  }

  #unexpected(expected: string, hint: string): void {
    const found = this.cursor.peek(EXCERPT)?.[0].trimEnd();
    this.#fail(this.cursor.position(), `Expected ${expected}, but found ${JSON.stringify(found)}.`, hint);
  }

  #fail(at: Position, message: string, hint: string): void {
    this.report.add("error", at, { rule: "prime/invalid-syntax", message, hint });
  }
}
