import type { CheckedFile } from "../repo.ts";

/** The file has a header whose keys are unknown, so none can be called missing. */
export function hasUnreadableHeader({ readingFaults }: CheckedFile): boolean {
  return readingFaults.some(({ rule }) => rule === "frontmatter/invalid-yaml" || rule === "frontmatter/unclosed");
}
