import { formatNumber } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { diffSnapshots } from "@skillpress/report/diff/diff";
import { type Digest, digest, type Row, signed } from "@skillpress/report/diff/digest";
import { toMarkdown } from "@skillpress/report/diff/markdown";
import { readSnapshot, type Snapshot } from "@skillpress/report/diff/snapshot";
import { joinBlocks } from "../../print/layout.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printCorpusText, printJson, type Style, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { chosenFormat } from "../format.ts";

interface Options extends CommonOptions {
  format?: "text" | "markdown" | "json";
  checkVersion?: boolean;
  limit: number | "none";
}

export async function run(options: Options, old: string, next: string): Promise<ExitCode> {
  const { checkVersion, limit } = options;
  const format = chosenFormat(options);
  const [before, after] = [await readSnapshot(old), await readSnapshot(next)];
  const diff = diffSnapshots(await comparable(before, after), await comparable(after, before));
  const rows = limit === "none" ? Number.POSITIVE_INFINITY : limit;
  if (format === "json") printJson(diff);
  else if (format === "markdown") printCorpusText(toMarkdown(digest(diff), rows));
  else process.stdout.write(toText(digest(diff), rows));
  if (!checkVersion || diff.version.sufficient) return 0;
  // Stdout often goes to a job summary, and the log should still say why the step failed.
  const message = `Version ${diff.new.version} is too little after ${diff.old.version}. Use ${diff.version.minimum} or later.`;
  printMessage("error", message);
  return 1;
}

/** The layouts' indexes differ in size, which is no change. So beside a `prime` build, a packed one counts as one too. */
async function comparable(side: Snapshot, other: Snapshot): Promise<Snapshot> {
  if (!side.packed || other.packed) return side;
  const { primeRootOf } = await import("@skillpress/compiler/convert");
  return { ...side, indexTokens: countTokens(primeRootOf(side.packed)) };
}

function toText({ title, verdict, totals, lists, notes }: Digest, limit: number): string {
  const style = styleFor(process.stdout);
  const figures = totals.map(({ label, old, new: next }) => {
    const change = old === next ? "" : ` → ${formatNumber(next)} (${signed(next - old)})`;
    return `${label.padEnd(16)}${formatNumber(old)}${change}`;
  });
  const blocks = [
    [style.bold(harmless(title))],
    ...lists.map(({ title, rows }) => [
      style.bold(`${title} (${formatNumber(rows.length)})`),
      ...rows.slice(0, limit).map((row) => formatRow(row, style)),
      ...(rows.length > limit ? [style.dim(`  and ${formatNumber(rows.length - limit)} more; see --limit none`)] : []),
    ]),
    notes.map(harmless),
    lists.length > 0 ? figures : [],
    [style.bold(verdict)],
  ];
  return joinBlocks(blocks);
}

function formatRow({ verb, subject, detail, bump, tokens }: Row, style: Style): string {
  const mark = { added: style.green("+"), removed: style.red("-"), changed: style.yellow("~") }[verb];
  const cells = [
    harmless(subject),
    detail && style.dim(harmless(detail)),
    tokens ? `${signed(tokens)} ${Math.abs(tokens) === 1 ? "token" : "tokens"}` : "",
    bump === "patch" ? "" : style.bold(`[${bump}]`),
  ];
  return `  ${mark} ${cells.filter(Boolean).join("  ")}`;
}
