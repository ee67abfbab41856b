import { folderOf, isWithin } from "../../discover/paths.ts";
import type { Volume } from "../../discover/volume.ts";

/** Asks its source each question once, until it is told to forget a path. */
export class RememberingVolume implements Volume {
  readonly #lists = new Map<string, ReturnType<Volume["list"]>>();
  readonly #stats = new Map<string, ReturnType<Volume["stat"]>>();
  readonly #contents = new Map<string, Uint8Array>();

  constructor(private readonly source: Volume) {}

  list = (folder: string): ReturnType<Volume["list"]> => recall(this.#lists, folder, this.source.list);
  follow = (link: string): ReturnType<Volume["follow"]> => this.source.follow(link);
  stat = (file: string): ReturnType<Volume["stat"]> => recall(this.#stats, file, this.source.stat);
  read = (file: string): Uint8Array => recall(this.#contents, file, this.source.read);

  /** Forgets a path, all below it, and the listing that it is in. */
  forget(top = ""): void {
    this.#lists.delete(folderOf(top));
    for (const answers of [this.#lists, this.#stats, this.#contents]) {
      for (const path of answers.keys()) if (isWithin(top, path)) answers.delete(path);
    }
  }
}

function recall<Answer>(answers: Map<string, Answer>, path: string, ask: (path: string) => Answer): Answer {
  let answer = answers.get(path);
  if (answer === undefined) {
    answer = ask(path);
    answers.set(path, answer);
  }
  return answer;
}
