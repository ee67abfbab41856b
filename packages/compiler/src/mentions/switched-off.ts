import { readSuppressions } from "@skillpress/model/markdown/suppressions";
import { INFERRED_EDGES } from "@skillpress/model/verbs";

/** Whether the author has turned inference off for a line. Only a comment that names it does that. */
export function findSwitchedOff(text: string): (line: number) => boolean {
  const own = readSuppressions(text).filter(({ names }) => names.includes(INFERRED_EDGES));
  const subjects = new Set(own.map(({ subject }) => subject));
  return (line) => subjects.has("file") || subjects.has(line);
}
