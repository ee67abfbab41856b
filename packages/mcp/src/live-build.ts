import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { Snapshot } from "./snapshot.ts";

export interface Served {
  build: Snapshot;
  /** Says so when the folder no longer holds this build. */
  warnings: string[];
}

/** Follows a folder from build to build, and holds on to the last good one. */
export class LiveBuild {
  /** Called when a new build takes over. */
  onChange: (() => void) | undefined;
  readonly #dir: string;
  #good: Snapshot | undefined;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Refuses only while the folder has never held a good build. */
  current(): Served {
    if (this.#good && !this.#good.outdated) return { build: this.#good, warnings: [] };
    try {
      this.#good = new Snapshot(this.#dir);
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
