/** Whole lines of code that say one thing, by their index. The comments above a statement are part of it. */
export interface Statement {
  start: number;
  /** Its first line that is no comment or decorator. */
  head: number;
  end: number;
}

const ABOVE = /^\s*(?:#|\/\/|--(?: |$)|%%|\/\*|\*(?:\/| |$)|<!--|@\w[\w.]*(?:\(.*\))?$)/;
const CONTINUES = /^\s*(?:[)\]}{>|&]|<\/|\/>|\.\w+\(|(?:else|elif|except|catch|finally|end|fi|done|esac|then|do)\b)/;
const LONG_QUOTE = /"""|'''|`|\$\$|<<-?['"]?([A-Z]{2,})/g;

const indentOf = (line: string): number => line.search(/\S/);

/** For each line, whether it starts inside a string that an earlier line opened. */
export function findQuoted(lines: readonly string[]): boolean[] {
  let closer: string | undefined;
  return lines.map((line, index) => {
    const isQuoted = closer !== undefined;
    if (closer === line.trim()) closer = undefined;
    else if (isQuoted || !ABOVE.test(line))
      for (const mark of line.match(LONG_QUOTE) ?? []) {
        const ending = mark.replace(/^<<\W*/, "");
        if (mark === closer) closer = undefined;
        else if (line.split(ending).length % 2 === 0 && lines.some((later, at) => at > index && later.includes(ending)))
          closer ??= ending;
      }
    return isQuoted;
  });
}

/** Splits lines by their indentation, which works for any language. In SQL, only a blank line or `;` ends a statement. */
export function splitStatements(
  lines: readonly string[],
  quoted: readonly boolean[],
  [from, to]: [number, number],
  isSql: boolean,
): Statement[] {
  const statements: Statement[] = [];
  let above: number | undefined;
  for (let index = from; index < to; index++) {
    const line = lines[index] as string;
    if (line.trim() === "") continue;
    const last = statements.at(-1);
    const head = lines[last?.head ?? index] as string;
    const previous = lines[index - 1] ?? "";
    const continues =
      quoted[index] ||
      indentOf(line) > indentOf(head) ||
      CONTINUES.test(line) ||
      previous.endsWith("\\") ||
      (head.endsWith(":") && !/^\s*- /.test(head) && /^\s*- /.test(line)) ||
      (isSql && last?.end === index && !previous.includes(";"));
    if (last && continues) last.end = index + 1;
    else if (ABOVE.test(line)) {
      above ??= index;
      continue;
    } else statements.push({ start: above ?? index, head: index, end: index + 1 });
    above = undefined;
  }
  return statements;
}

/** The lines inside a function, class, mapping or element. Nothing for a statement that is of no use in part. */
export function bodyOf(lines: readonly string[], { head, end }: Statement): [number, number] | undefined {
  const indent = indentOf(lines[head] as string);
  const isOuter = (index: number): boolean => indentOf(lines[index] as string) === indent;
  let from = head;
  while (
    from < end &&
    !(isOuter(from) && /(?:[{:]|[:=] \[|\bdo|: [|>]-?|return \(|^\s*<\w.*>)\s*$/.test(lines[from] as string))
  )
    from++;
  let to = ++from;
  while (to < end && (!isOuter(to) || /^\s*- /.test(lines[to] as string))) to++;
  return from < to && end - to <= 1 ? [from, to] : undefined;
}
