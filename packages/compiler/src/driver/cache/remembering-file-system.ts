import type { FileSystem } from "../../discover/file-system.ts";
import { baseName, folderOf, isWithin } from "../../discover/paths.ts";

/** Asks its source each question once, until it is told to forget a path. */
export class RememberingFileSystem implements FileSystem {
  readonly #lists = new Map<string, ReturnType<FileSystem["list"]>>();
  readonly #stats = new Map<string, ReturnType<FileSystem["stat"]>>();
  readonly #contents = new Map<string, Uint8Array>();
  readonly #ignored = new Map<string, ReturnType<FileSystem["ignored"]>>();

  constructor(private readonly source: FileSystem) {}

  list = (folder: string): ReturnType<FileSystem["list"]> => recall(this.#lists, folder, this.source.list);
  follow = (link: string): ReturnType<FileSystem["follow"]> => this.source.follow(link);
  stat = (file: string): ReturnType<FileSystem["stat"]> => recall(this.#stats, file, this.source.stat);
  read = (file: string): Uint8Array => recall(this.#contents, file, this.source.read);
  ignored = (folder: string): ReturnType<FileSystem["ignored"]> => recall(this.#ignored, folder, this.source.ignored);

  /** Forgets a path, all below it, and the listing that it is in. */
  forget(top = ""): void {
    // An edit to a source changes nothing for git.
    if (!this.#contents.has(top) || baseName(top) === ".gitignore") this.#ignored.clear();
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
