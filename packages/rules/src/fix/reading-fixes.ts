import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { CheckedFile } from "../repo.ts";
import type { Edit } from "../rule.ts";

/** The fix for one of the compiler's findings. Each writes down what the compiler has already read. */
export function readingFix({ rule, line }: Diagnostic, file: CheckedFile | undefined): Edit[] | undefined {
  if (file && rule === "frontmatter/unquoted-value") return quoteRepaired(file, line);
  if (file && rule === "frontmatter/comment-in-value") return quoteCut(file, line);
  return undefined;
}

function quoteRepaired({ frontmatter, lines }: CheckedFile, line: number): Edit[] | undefined {
  const repair = frontmatter?.repairs.find((found) => found.line === line);
  if (!repair) return undefined;
  const typed = lines.slice([line, repair.lastLine]);
  // A comment among the value's lines would become part of it.
  if (/\n\s*#/.test(typed)) return undefined;
  return [{ start: lines.offset(line), end: lines.offset(line) + typed.length, text: repair.mended }];
}

function quoteCut({ frontmatter, lines, data }: CheckedFile, line: number): Edit[] | undefined {
  const cut = frontmatter?.cutByComment.find((found) => found.line === line);
  if (!frontmatter || !cut || frontmatter.repairs.some((repair) => repair.line === line)) return undefined;
  const whole = `${cut.kept} ${cut.dropped}`.trimStart();
  // Where the rest may be a true comment, the compiler leaves it out of the value, and only the author can tell.
  if (!JSON.stringify(data).includes(JSON.stringify(whole))) return undefined;

  const hash = lines.offset(line) + cut.column - 1;
  if (!lines.text.startsWith(cut.dropped, hash)) return undefined;
  const end = hash + cut.dropped.length;
  const before = lines.text.slice(lines.offset(line), hash).trimEnd();
  if (before.endsWith(cut.kept)) {
    const start = cut.kept ? lines.offset(line) + before.length - cut.kept.length : hash;
    return [{ start, end, text: JSON.stringify(lines.text.slice(start, end)) }];
  }
  if (data[cut.key] !== whole) return undefined;
  const at = frontmatter.locate(cut.key);
  return [{ start: lines.offset(at.line) + at.column - 1, end, text: JSON.stringify(whole) }];
}
