import { patternMatcher } from "./git-ignore.ts";

/** Tells what the `linguist-` attributes of a `.gitattributes` say of a path. */
export function linguistMarks(attributes: string): (path: string) => "vendored" | "generated" | undefined {
  const lines = attributes.split("\n").map((line) => line.trim().split(/\s+/));
  const matchers = (["vendored", "generated"] as const).map((kind) => {
    const patterns = lines.flatMap(([pattern = "", ...marks]) => {
      const mark = marks.find((each) => each.includes(`linguist-${kind}`));
      return mark ? `${/^[-!]|=false$/.test(mark) ? "!" : ""}${pattern}` : [];
    });
    return { kind, matcher: patterns.length > 0 ? patternMatcher(patterns) : undefined };
  });
  return (path) => matchers.find(({ matcher }) => matcher?.ignores(path))?.kind;
}
