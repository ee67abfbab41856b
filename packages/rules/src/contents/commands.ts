import { posix } from "node:path";
import { isWrittenTo, PathFinder, precedesOutput, splitTarget } from "@skillpress/compiler/links";
import { firstLine, isGivenAsExample, walkTree } from "@skillpress/compiler/markdown";
import { oncePerObject } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import type { CheckedFile, Repo } from "../repo.ts";
import { instructsSkill } from "./skill-files.ts";

/** A path in a skill's inline code or shell blocks. */
export interface PathInCode {
  file: CheckedFile;
  at: Position;
  /** As it stands, without quotes. */
  word: string;
  /** Without the variable that stands for the skill's or plugin's folder. */
  written: string;
  /** The file or folder that it means, even one that is left out. */
  found?: string;
  /** `directly` as the program itself, `interpreted` as the argument of one such as Python. */
  run?: "directly" | "interpreted";
  /** It is given as an example, or as a file to write, or its absence is allowed for. */
  isDoubtful: boolean;
}

const SHELL = /^(?:|!|(?:ba|z|fi)?sh|shell|console|terminal|powershell|pwsh|cmd|text)$/i;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';|&()`])+|&&|[;|(`]/g;
const STARTS_COMMAND = /^(?:&&|[;|(`$!]|then|do|if|exec|sudo|time|[A-Z_]+=.*)$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|python[\d.]*|py|node|bun|deno|tsx|ts-node|ruby|perl|php|pwsh|Rscript|source|run)$/;
const TOLD_TO_RUN = /\b(?:run|execute|invoke|call|launch)(?: the script)?[\s:*]*$|(?:运行|执行)[\s:：]*$/i;
const ALLOWS_ABSENCE = /\[ +!? *-[efx] |\btest -[efx] |\b(?:if|when|unless)\b.*\b(?:exists?|present|available|has)\b/i;
const MAX_LINE = 1000;

export const pathsInCode = oncePerObject((repo: Repo): PathInCode[] => {
  const finder = new PathFinder(repo.corpus);
  return [...repo.files.values()].filter(instructsSkill).flatMap((file) => pathsIn(file, finder));
});

function pathsIn(file: CheckedFile, finder: PathFinder): PathInCode[] {
  const paths: PathInCode[] = [];
  const add = (code: string, start: Position, isInline: boolean): void => {
    if (!/[/\\]/.test(code) || code.length > MAX_LINE || /^\s*#/.test(code)) return;
    const line = file.lines.at(start.line);
    const lead = isInline ? line.slice(Math.max(0, start.column - MAX_LINE), start.column - 1) : "";
    const words = (code.replace(/\s#.*/, "").match(WORD) ?? []).map((word) => word.replace(/["']/g, ""));
    const isContinued = !isInline && file.lines.at(start.line - 1).endsWith("\\");
    words.forEach((word, index) => {
      if (!/[/\\]./.test(word) || word.includes("://")) return;
      const { path: written } = splitTarget(word);
      const before = words.slice(0, index).findLast((other) => !other.startsWith("-"));
      const isProgram = index === 0 ? !isContinued : STARTS_COMMAND.test(words[index - 1] ?? "");
      const isNamedToRun = isProgram && TOLD_TO_RUN.test(lead);
      // A path alone in backticks is only a name, and leaves it open how the script is started.
      const isCommand = !isInline || words.length > 1 || lead.endsWith("!") || (isNamedToRun && word.startsWith("./"));
      const run =
        isProgram && isCommand
          ? "directly"
          : isNamedToRun || INTERPRETER.test(posix.basename(before ?? ""))
            ? "interpreted"
            : undefined;
      const isDoubtful =
        precedesOutput(words[index - 1]) ||
        ALLOWS_ABSENCE.test(line.slice(0, MAX_LINE)) ||
        (isInline && (isGivenAsExample(start, file.lines) || isWrittenTo(lead, "")));
      const at = isInline ? start : { line: start.line, column: Math.max(0, line.indexOf(word)) + 1 };
      paths.push({ file, at, word, written, found: finder.find(file.path, written)?.path, run, isDoubtful });
    });
  };
  walkTree(file.tree, (node) => {
    if (node.type === "inlineCode")
      add(node.value, { line: firstLine(node), column: node.position?.start.column ?? 1 }, true);
    if (node.type !== "code" || !SHELL.test(node.lang ?? "")) return true;
    const first = firstLine(node) + (/```|~~~/.test(file.lines.at(firstLine(node))) ? 1 : 0);
    // A script that is shown whole has a folder of its own.
    const rows = node.value.startsWith("#!") ? [] : node.value.split("\n");
    // A block with no language may as well be a list of files.
    const isListing = /^(?:text)?$/i.test(node.lang ?? "");
    rows.forEach((row, index) => {
      if (!isListing || /^\s*(?:\$ |\.\/|"?\$\{?\w|\w+\s|\S+\s+-{1,2}\w)/.test(row))
        add(row, { line: first + index, column: 1 }, false);
    });
    return true;
  });
  return paths;
}
