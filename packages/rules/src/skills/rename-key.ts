import type { CheckedFile } from "../repo.ts";
import type { Edit } from "../rule.ts";

/** Renames a top-level frontmatter key, keeping any quotes. Nothing if `to` is taken, or `from` is written twice. */
export function renameKey(file: CheckedFile, from: string, to: string): Edit[] | undefined {
  const { frontmatter, data, lines } = file;
  if (!frontmatter || !Object.hasOwn(data, from) || Object.hasOwn(data, to)) return undefined;
  if (frontmatter.repeatedKeys.some(({ key }) => key === from)) return undefined;
  const { line, column } = frontmatter.locateKey(from);
  let start = lines.offset(line) + column - 1;
  if (/["']/.test(lines.text[start] ?? "")) start++;
  // A key that came through a merge or an escape is not written where it is found.
  const end = start + from.length;
  const isWrittenHere = lines.text.startsWith(from, start) && /^["']?[ \t]*:/.test(lines.text.slice(end, end + 80));
  return isWrittenHere ? [{ start, end, text: to }] : undefined;
}
