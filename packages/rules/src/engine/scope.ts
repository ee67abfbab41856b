import { posix } from "node:path";
import type { LeftOut } from "@skillpress/compiler/compile";
import { ancestors, isWithin } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import type { Repo } from "../repo.ts";

/** The part of a repo that is reported on. */
export class Scope {
  /** The paths that were asked for but are not read, such as ignored files. */
  readonly leftOut: LeftOut[] = [];
  readonly #paths: Set<string>;

  constructor({ corpus, graph }: Repo, given: readonly string[] = []) {
    const named = given.map((path) => posix.join(".", path.replaceAll("\\", "/")).replace(/^\.\/?$|\/$/, ""));
    // What is wrong with a generated file is mended in its source.
    const sourcesOf = (path: string): string[] =>
      corpus.generated.origin(path, (source) => corpus.exists(source))?.sources ?? [];
    const paths = named.filter((path) => sourcesOf(path).length === 0);
    this.#paths = new Set(named.length > 0 ? [...named, ...named.flatMap(sourcesOf)] : [""]);
    // A link or a copy is checked once, as the file that it stands for.
    const originals = graph.files.filter(({ aliases }) => aliases.some(({ path }) => this.has(path)));
    for (const { unit } of originals) this.#paths.add(unit.path);

    // A template with a suffix is checked as the file that it makes.
    for (const [made, template] of corpus.templates) {
      if (this.has(made) || this.has(template)) this.#paths.add(made).add(template);
    }
    const templates = new Set(corpus.templates.values());

    const aliases = new Set(originals.flatMap((file) => file.aliases.map(({ path }) => path)));
    const leftOut = corpus.leftOut();
    for (const path of paths.filter((path) => !corpus.has(path) && !aliases.has(path) && !templates.has(path))) {
      if (!corpus.exists(path)) throw pathNotFound(path);
      const reason = leftOut.find((entry) => isWithin(entry.path.replace(/\/$/, ""), path))?.reason;
      if (reason) this.leftOut.push({ path, reason });
    }
  }

  has(path: string): boolean {
    return this.#paths.has(path) || [...ancestors(path)].some((folder) => this.#paths.has(folder));
  }
}

export function pathNotFound(path: string): SkillpressError {
  return new SkillpressError("path-not-found", `There is no file or folder at ${path}.`, {
    hint: "Name the repo, or files and folders in it.",
    exitCode: 2,
  });
}
