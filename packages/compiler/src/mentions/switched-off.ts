import { matchesOf } from "@skillpress/model/text";

/** What a suppression comment names to keep a line, or a whole file, from giving edges. */
export const INFERRED_EDGES = "graph/inferred-edge";

const DIRECTIVE = /^[ \t]*(?:<!--|#)[ \t]*skillpress-disable-(next-line|file)\b(.*)\s*/gm;

/** Whether the author has turned inference off for a line. */
export function findSwitchedOff(text: string): (line: number) => boolean {
  const directives = text.includes(INFERRED_EDGES) ? matchesOf(text, DIRECTIVE) : [];
  const own = directives.filter(([, , ids]) => ids?.split(" -- ")[0]?.includes(INFERRED_EDGES));
  const lines = own.map(({ 0: comment, index }) => text.slice(0, index + comment.length).split("\n").length);
  return (line) => own.some(([, reach]) => reach === "file") || lines.includes(line);
}
