import { matchesOf } from "@skillpress/model/text";
import { INFERRED_EDGES } from "@skillpress/model/verbs";

const DIRECTIVE = /^[ \t]*(?:<!--|#)[ \t]*skillpress-disable-(next-line|file)\b(.*)\s*/gm;

/** Whether the author has turned inference off for a line. */
export function findSwitchedOff(text: string): (line: number) => boolean {
  const directives = text.includes(INFERRED_EDGES) ? matchesOf(text, DIRECTIVE) : [];
  const own = directives.filter(([, , ids]) => ids?.split(" -- ")[0]?.includes(INFERRED_EDGES));
  const lines = own.map(({ 0: comment, index }) => text.slice(0, index + comment.length).split("\n").length);
  return (line) => own.some(([, reach]) => reach === "file") || lines.includes(line);
}
