// Reads a core as an agent would, from its text and its source alone.
const MARK = /\[… [^\]]*?L(\d+)(?:-L(\d+))?[^\]]*\]/g;
const bare = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
const withoutMarkup = (text) => text.replace(/<[^>]*>|\]\([^)]*\)/g, "");
const withoutClosing = (core) => core.replace(/\nRead the rest in .*\n$/, "");

export const authorsText = (core) => withoutClosing(core).replace(/\s*\[…[^\]]*\]/g, "");

/** What has no words for a reader: frontmatter, tags, pictures, anchors, link definitions and fences. */
const WORDLESS = /^<(?!!--)[^>]*>$|^!\[.*\)$|^\[[^\]]+\]: .*|^\[ref: .*\]$|^[ >]*(?:```|~~~).*/gm;

const isProse = (comment) =>
  /(?: [a-z]+){6}/.test(comment) && !/copyright|licen[sc]e|<!-- (?:begin|end|start)/i.test(comment);

/** Each line with words must be shown, or be covered by a mark that stands in its place. No cut may follow a colon. */
export function findFaults(core, source, [first, last]) {
  const body = withoutClosing(core);
  const faults = [...body.matchAll(/^(.*[:：])[*_]*\s+\[…/gm)].map(([, line]) => `a cut follows "${line}"`);
  const blank = (text) => text.replace(/[^\n]/g, "");
  const lines = source
    .replace(/^\ufeff?---\r?\n[\s\S]*?\n---/, blank)
    .replace(/<!--[\s\S]*?-->/g, (comment) => (isProse(comment) ? comment : blank(comment)))
    .replace(WORDLESS, blank)
    .split(/\r?\n/);
  const asWritten = source.split(/\r?\n/);
  const marks = [...body.matchAll(MARK)];
  let start = first;
  // The title stands for the first heading.
  const title = lines.findIndex((line, index) => index >= first - 1 && /^#+ /.test(line)) + 1;
  for (let index = 0; index <= marks.length; index++) {
    const [before, mark] = [marks[index - 1], marks[index]];
    const shown = bare(body.slice(before ? before.index + before[0].length : 0, mark?.index));
    for (let at = start; at <= (mark ? mark[1] - 1 : last); at++) {
      const line = lines[at - 1] ?? "";
      const isShown = [
        bare(asWritten[at - 1] ?? ""),
        bare(line),
        bare(withoutMarkup(line.replace(/<!--|-->/g, ""))),
      ].some((words) => shown.includes(words));
      if (!isShown && at !== title)
        faults.push(`L${at} is neither shown nor marked in its place: ${line.slice(0, 60)}`);
    }
    if (mark) start = Number(mark[2] ?? mark[1]) + 1;
  }
  return faults;
}
