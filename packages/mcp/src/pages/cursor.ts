import { SkillpressError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";

/** Places in one answer. Each names that answer by its hash, so pages of two builds or two requests never mix. */
export class Cursors {
  readonly #answer: string;

  constructor(answer: string) {
    this.#answer = answer;
  }

  write(place: number): string {
    return `${place}-${sha256(`${place} ${this.#answer}`).slice(0, 8)}`;
  }

  /** No cursor, or the empty one that some models send for an optional string, is the start. */
  read(cursor: string | undefined): number {
    if (!cursor) return 0;
    const place = Number.parseInt(cursor, 10);
    if (cursor === this.write(place)) return place;
    throw new SkillpressError(
      "usage",
      "The cursor is not from this answer: the arguments differ, or the build changed.",
      {
        hint: "Repeat the arguments of the call that gave it, or leave out `cursor` to start again.",
        exitCode: 2,
      },
    );
  }

  howToContinue(place: number): string {
    return `For the next page, repeat this call with the same arguments and "cursor": "${this.write(place)}".`;
  }
}
