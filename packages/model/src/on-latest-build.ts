import { SkillpressError } from "./error.ts";

/** Each further try needs a further rebuild, so only a folder that never rests comes near this. */
const MOST_TRIES = 100;

export function outdatedBuild(dir: string): SkillpressError {
  return new SkillpressError("outdated-build", `${dir} was rebuilt after it was opened.`, {
    hint: "Try again, on the new build.",
  });
}

export function isOutdated(error: unknown): boolean {
  return error instanceof SkillpressError && error.code === "outdated-build";
}

/** Starts again whenever a rebuild takes away a file that `read` needs. It must open the build, and print nothing. */
export function onLatestBuild<Result>(read: () => Result): Result {
  for (let tries = 1; ; tries++) {
    try {
      return read();
    } catch (error) {
      if (!isOutdated(error) || tries === MOST_TRIES) throw error;
    }
  }
}
