import type { Position } from "@skillpress/model/diagnostic";
import type { Lines } from "@skillpress/model/markdown/lines";

/** Words before a path that make it an example, or a file yet to be written. */
const EXAMPLE_CUE =
  /\b(?:e\.g\.|for example|for instance|examples?:|such as|like|creates?|(?:move|save|write|extract|split|put|store)s? .*\b(?:to|into|in|as))[\s,:(*]*(?:`[^`]*`[\s,]*(?:(?:and|or) )?)*$|(?:例如|比如|如|创建|например)[\s,:：，]*$/i;
/** Text that speaks of the folder itself is about writing skills. */
const SPEAKS_OF_LAYOUT =
  /\b(?:move|moving|extract|split|put|create|belongs?)\b.*\b(?:references|scripts|assets)\/(?![\w.])/i;
const LIST_ITEM_OR_BLANK = /^\s*(?:[-*+] |\d+[.)] |$)/;
const MAX_CONTEXT = 200;
const MAX_LINES_TO_LEAD_IN = 10;

/** Whether a backticked path illustrates something, going by its sentence and by what introduces its list. */
export function isGivenAsExample({ line, column }: Position, lines: Lines): boolean {
  const start = lines.offset(line) + column - 1;
  const before = lines.text.slice(Math.max(lines.offset(line), start - MAX_CONTEXT), start);
  if (EXAMPLE_CUE.test(before)) return true;
  let leadIn = line;
  while (leadIn > Math.max(1, line - MAX_LINES_TO_LEAD_IN) && LIST_ITEM_OR_BLANK.test(lines.at(leadIn))) leadIn--;
  return SPEAKS_OF_LAYOUT.test(
    lines
      .slice([Math.max(1, leadIn - 1), leadIn])
      .slice(-2 * MAX_CONTEXT)
      .replace("\n", " "),
  );
}
