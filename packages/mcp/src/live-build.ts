import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { isOutdated, onLatestBuild } from "@skillpress/model/on-latest-build";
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

  /** Starts again on the new build if a rebuild gets in the way. */
  answer<Result>(use: (served: Served) => Result): Result {
    return onLatestBuild(() => {
      const { build, fault } = this.#current();
      if (!fault) return use({ build, warnings: [] });
      const advice = "This answer is from the last good build: get text with prime_read, not from the paths.";
      try {
        return use({ build, warnings: [`${explain(fault)} ${advice}`] });
      } catch (error) {
        // There is no newer build to start again on.
        throw isOutdated(error) ? fault : error;
      }
    });
  }

  /** `fault` is why the folder's own build could not be opened. It is thrown while there has never been a good one. */
  #current(): { build: Library; fault?: unknown } {
    if (this.#good && !this.#good.outdated) return { build: this.#good };
    try {
      const opened = new Library(this.#dir, this.hooks, (dir) => new Snapshot(dir));
      // A build folder that was just removed is usually about to come back.
      if (this.#good?.own && !opened.own) {
        throw new SkillpressError("no-build", `There is no build in ${opened.dir} any more.`);
      }
      this.#good = opened;
    } catch (fault) {
      if (!this.#good || isOutdated(fault)) throw fault;
      return { build: this.#good, fault };
    }
    this.onChange?.();
    return { build: this.#good };
  }
}

/** The cause and, where known, the fix. */
export function explain(error: unknown): string {
  return error instanceof SkillpressError && error.hint ? `${error.message} ${error.hint}` : errorMessage(error);
}
