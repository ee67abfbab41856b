import { formatNumber, oneLine } from "@skillpress/model/text";
import { type Digest, type Row, signed } from "./digest.ts";

/** For the rows of all lists. With the rest, that is within GitHub's 65,536 characters for a comment. */
const MAX_ROW_CHARACTERS = 52_000;
const MAX_CELL = 400;

export function toMarkdown({ title, verdict, totals, lists, notes }: Digest, limit: number): string {
  const blocks = [`## ${code(title)}`, prose(verdict)];
  if (lists.length > 0) {
    const rows = totals.map((total) =>
      tableRow([total.label, formatNumber(total.old), formatNumber(total.new), signed(total.new - total.old)]),
    );
    blocks.push(["| | Before | After | Change |", "|---|--:|--:|--:|", ...rows].join("\n"));
  }
  for (const { title, rows } of lists) {
    const hasTokens = rows.some(({ tokens }) => tokens !== undefined);
    const lines = hasTokens
      ? ["| Change | Name | What | Bump | Tokens |", "|---|---|---|---|--:|"]
      : ["| Change | Name | What | Bump |", "|---|---|---|---|"];
    let room = MAX_ROW_CHARACTERS / lists.length;
    let shown = 0;
    for (const row of rows.slice(0, limit)) {
      const line = tableRow(cellsOf(row));
      room -= line.length + 1;
      if (room < 0) break;
      lines.push(line);
      shown++;
    }
    blocks.push(`### ${title} (${formatNumber(rows.length)})`, lines.join("\n"));
    if (shown < rows.length) blocks.push(`And ${formatNumber(rows.length - shown)} more, which \`--json\` lists.`);
  }
  return `${[...blocks, ...notes.map(prose)].join("\n\n")}\n`;
}

function cellsOf({ verb, subject, detail, bump, tokens }: Row): string[] {
  // Details quote users' text, and only a code span keeps GitHub from linking `@name`, `#1` or an address.
  const what = /^[a-z\d ,-]*(?:: [a-z\d ,-]*)?$/.test(detail) ? detail : code(detail);
  return [
    verb,
    code(subject),
    what,
    bump === "patch" ? bump : `**${bump}**`,
    ...(tokens === undefined ? [] : [signed(tokens)]),
  ];
}

/** A backslash before a bar would undo the bar's escape in some readers, so a space parts them. */
function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("\\|", "\\ |").replaceAll("|", "\\|")).join(" | ")} |`;
}

function code(whole: string): string {
  const text = oneLine(whole.length > MAX_CELL ? `${whole.slice(0, MAX_CELL)}…` : whole);
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return `${fence}${pad}${text}${pad}${fence}`;
}

/** Our own sentences, in which only pack names and versions come from users. */
function prose(sentence: string): string {
  return sentence.replace(/@\S*[^\s.]/g, code);
}
