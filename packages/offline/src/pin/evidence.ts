import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { errorCode } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import { readInside } from "@skillpress/model/read-inside";
import { plural } from "@skillpress/model/text";

/** `file:3`, `file:3-7`, `file:3:12` or `file#L3`, perhaps followed by a remark. */
const PLACE = /^(.+?)(?::L?|#L)(\d+)(?:[-–]L?(\d+))?(?=$|[\s:,;])/;

/** Says what is wrong with a piece of evidence, if anything is. Each file is read once. */
export function evidenceChecker(project: string): (evidence: string) => string | undefined {
  const linesIn = once((typed: string) => countLines(project, typed.replaceAll("\\", "/")));
  return (evidence) => {
    const [, typed, first, last = first] = PLACE.exec(evidence.replaceAll("`", "")) ?? [];
    if (!typed) return `The evidence "${evidence}" is not in the form file:line.`;
    const lines = linesIn(typed);
    if (typeof lines === "string") return `The evidence file ${typed} ${lines}.`;
    const missing = [first, last].find((line) => Number(line) < 1 || Number(line) > lines);
    return missing && `The evidence cites line ${missing} of ${typed}, which has ${plural(lines, "line")}.`;
  };
}

/** The number of lines, or why the file does not count. */
function countLines(project: string, typed: string): number | string {
  // An absolute path may name the project by its link or by its real place.
  const path = [resolve(project), realpathSync.native(project)]
    .map((root) => relative(root, resolve(root, typed)).replaceAll(sep, "/"))
    .find(isContainedPath);
  if (!path) return "is outside the project";
  try {
    const bytes = readInside(project, path);
    if (!bytes) return "does not exist in the project";
    const { text } = decodeText(bytes);
    return text === "" ? 0 : text.replace(/\n$/, "").split("\n").length;
  } catch (error) {
    if (!errorCode(error)) throw error;
    return `cannot be read (${errorCode(error)})`;
  }
}
