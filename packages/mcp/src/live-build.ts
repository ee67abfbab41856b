import { errorMessage, SkillpressError } from "@skillpress/model/error";
import type { DomainHooks } from "@skillpress/runtime/hooks/hooks";
import { Library } from "@skillpress/runtime/library/library";
import { Snapshot } from "./snapshot.ts";

export interface Served {
  build: Library;
  /** Says so when the folder no longer holds this build. */
  warnings: string[];
}

/** Follows a folder from build to build and from install to install, and holds on to the last good one. */
export class LiveBuild {
  /** Called when a new build takes over. */
  onChange: (() => void) | undefined;
  readonly #dir: string;
  #good: Library | undefined;

  constructor(
    dir: string,
    private readonly hooks: readonly DomainHooks[] = [],
  ) {
    this.#dir = dir;
  }

  /** Refuses only while the folder has never held a good build. */
  current(): Served {
    if (this.#good && !this.#good.outdated) return { build: this.#good, warnings: [] };
    try {
      const opened = new Library(this.#dir, this.hooks, (dir) => new Snapshot(dir));
      // A build folder that was just removed is usually about to come back.
      if (this.#good?.own && !opened.own) throw new Error(`There is no build in ${opened.dir} any more.`);
      this.#good = opened;
    } catch (error) {
      if (!this.#good) throw error;
      const advice = "This answer is from the last good build: get text with prime_read, not from the paths.";
      return { build: this.#good, warnings: [`${explain(error)} ${advice}`] };
    }
    this.onChange?.();
    return { build: this.#good, warnings: [] };
  }
}

/** The cause and, where known, the fix. */
export function explain(error: unknown): string {
  return error instanceof SkillpressError && error.hint ? `${error.message} ${error.hint}` : errorMessage(error);
}
