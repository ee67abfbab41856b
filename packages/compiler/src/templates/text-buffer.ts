import { type Emitter, toValue } from "liquidjs";

/** Collects what a template prints. */
export class TextBuffer implements Emitter {
  buffer = "";
  /** Kept apart, since reading the end of `buffer` would copy all of it. */
  #end = "\n\n";

  write(value: unknown): void {
    const text = printed(value);
    this.buffer += text;
    this.#end = (this.#end + text.slice(-2)).slice(-2);
  }

  /** Also when there is nothing yet. */
  get endsInBlankLine(): boolean {
    return this.#end === "\n\n";
  }
}

/** A list is printed with commas. Line ends are as in any text that was read, or offsets would not hold. */
export function printed(value: unknown): string {
  const plain = toValue(value) ?? "";
  return Array.isArray(plain) ? plain.map(printed).join(", ") : String(plain).replace(/\r\n?/g, "\n");
}
