import { isAbsolute, join, relative } from "node:path";
import type { BuildOutcome, Summary, WriteCounts } from "@skillpress/compiler/build";
import type { LeftOut } from "@skillpress/compiler/compile";
import { ROLES } from "@skillpress/model/atom";
import { REPORT_FILE } from "@skillpress/model/layout";
import { formatNumber, plural } from "@skillpress/model/text";
import { countFindings } from "../../print/diagnostics.ts";
import { pad, widest } from "../../print/layout.ts";
import { harmless, type Style } from "../../print/terminal.ts";

/** A longer path pushes only its own reason to the right. */
const MAX_PATH_COLUMN = 60;
/** With more, a build whose layout nobody chose suggests the packed one. */
const MANY_FILES = 10_000;

interface SummaryOptions {
  style: Style;
  seconds: number;
  listedLeftOut?: boolean;
  report?: boolean;
}

type Row = [label: string, figure: number, detail: string];

export function formatSummary(result: BuildOutcome, options: SummaryOptions): string {
  const { style, seconds, listedLeftOut, report } = options;
  const { summary, files } = result;
  const found = countFindings({ ...summary, notes: 0 });
  if (!files) {
    const strictness = summary.errors === 0 ? ", which --strict does not allow" : "";
    const advice = summary.errors > 0 ? style.dim(" --keep-going writes what is not broken.") : "";
    return `${style.red(style.bold("✗ Build failed"))} with ${found}${strictness}. Nothing was written.${advice}\n`;
  }

  const pack = `${style.bold(harmless(summary.name))} ${harmless(summary.version)}`;
  const headline = `${verdict(result, style)} ${pack} in ${seconds.toFixed(1)} s${found && `, with ${found}`}`;
  const leftOutAdvice = summary.files_left_out > 0 && !listedLeftOut ? " (--left-out says why)" : "";
  const rows: Row[] = [
    ["Atoms", summary.atoms, roleCounts(summary)],
    ["Edges", summary.edges, ""],
    [
      "Files",
      summary.files_compiled,
      `compiled, ${formatNumber(summary.files_copied)} copied, ${formatNumber(summary.files_left_out)} left out${leftOutAdvice}`,
    ],
    ["Index", summary.index_tokens, indexShare(summary)],
  ];
  const width = Math.max(...rows.map(([, figure]) => formatNumber(figure).length));
  const table = rows.map(([label, figure, detail]) =>
    `  ${style.dim(label)}  ${style.bold(formatNumber(figure).padStart(width))} ${detail}`.trimEnd(),
  );
  const output = formatOutput(result.out, files, style);
  const page = report ? [`  ${style.cyan(harmless(displayPath(join(result.out, REPORT_FILE))))}`] : [];
  return `${[headline, "", ...table, "", output, ...page, ...layoutAdvice(result, files, style)].join("\n")}\n`;
}

export function formatOutput(out: string, files: WriteCounts, style: Style): string {
  return `  ${style.cyan(harmless(displayPath(out)))} ${style.dim(`(${writeCounts(files)})`)}`;
}

function layoutAdvice({ chosenLayout }: BuildOutcome, { written, unchanged }: WriteCounts, style: Style): string[] {
  if (chosenLayout || written + unchanged <= MANY_FILES) return [];
  return [
    style.dim("  That is many files. --layout packed, or `layout: packed`, writes a few dozen beside the sources."),
  ];
}

/** One line, for each later build of a watch session. */
export function formatRebuild(
  result: BuildOutcome,
  { style, seconds, changed }: SummaryOptions & { changed: string[] },
): string {
  const { summary, files } = result;
  if (!files) return formatSummary(result, { style, seconds });
  const found = countFindings({ ...summary, notes: 0 });
  const others = changed.length > 1 ? ` and ${plural(changed.length - 1, "other file")}` : "";
  const cause = changed[0] === undefined ? "" : ` for ${style.cyan(harmless(changed[0]))}${others}`;
  const counts = style.dim(`(${writeCounts({ ...files, unchanged: 0 })})`);
  return `${verdict(result, style)} in ${seconds.toFixed(2)} s${cause}${found && `, with ${found}`} ${counts}\n`;
}

export function formatLeftOut(leftOut: readonly LeftOut[], style: Style): string {
  if (leftOut.length === 0) return "";
  const width = Math.min(widest(leftOut.map(({ path }) => path)), MAX_PATH_COLUMN);
  const lines = leftOut.map(({ path, reason }) => `  ${pad(harmless(path), width)}  ${style.dim(harmless(reason))}\n`);
  return `${style.bold("Left out")}\n${lines.join("")}\n`;
}

function verdict({ ok, summary }: BuildOutcome, style: Style): string {
  return style.bold(ok ? style.green("✓ Built") : style.red(summary.errors ? "✗ Partly built" : "✗ Built"));
}

function roleCounts({ roles }: Summary): string {
  const counts = ROLES.flatMap((role) =>
    roles[role] ? plural(roles[role], role === "atom" ? "typed atom" : role) : [],
  );
  return counts.length > 0 ? `(${counts.join(", ")})` : "";
}

function indexShare({ index_tokens, corpus_tokens }: Summary): string {
  const against = `tokens, against ${formatNumber(corpus_tokens)} in the corpus`;
  if (index_tokens >= corpus_tokens) return against;
  return `${against} (${Number(((100 * index_tokens) / corpus_tokens).toPrecision(2))}%)`;
}

function writeCounts({ written, unchanged, removed }: WriteCounts): string {
  const others = Object.entries({ unchanged, removed }).filter(([, count]) => count > 0);
  return [
    `${plural(written, "file")} written`,
    ...others.map(([what, count]) => `${formatNumber(count)} ${what}`),
  ].join(", ");
}

function displayPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near === "" || near.startsWith("..") || isAbsolute(near) ? path : near;
}
