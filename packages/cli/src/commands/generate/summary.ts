import { relative } from "node:path";
import type { GeneratedPackage, GenerateOptions, GenerateResult } from "@skillpress/generate/options";
import { groupBy, sum } from "@skillpress/model/collections";
import { formatNumber, listWords, plural, shellWord } from "@skillpress/model/text";
import { countFindings } from "../../print/diagnostics.ts";
import { pad, widest } from "../../print/layout.ts";
import { harmless } from "../../print/terminal.ts";
import { type Printing, pathToShow } from "./changes.ts";

type Options = Pick<GenerateOptions, "out" | "check" | "lean" | "plugins"> & { target?: GenerateOptions["targets"] };

const OUTPUTS_LISTED = 8;

export function formatSummary(result: GenerateResult, options: Options, printing: Printing): string {
  const { style } = printing;
  const { ok, changes, summary } = result;
  const findings = countFindings(summary);
  if (summary.errors > 0)
    return `${style.red(style.bold("✗ Generate failed"))} with ${findings}. Nothing was written.\n`;
  const states = groupBy(changes, ({ state }) => state);
  const count = (state: "missing" | "stale" | "left-over"): number => states.get(state)?.length ?? 0;
  const tally = (counts: Record<string, number>): string =>
    listWords(
      Object.entries(counts).flatMap(([what, number]) => (number > 0 ? `${formatNumber(number)} ${what}` : [])),
      "and",
    );

  if (options.check && ok)
    return `${style.green(style.bold("✓ Up to date"))}: ${plural(summary.files, "generated file")}.\n`;
  if (options.check) {
    const found = tally({ stale: count("stale"), missing: count("missing"), "left over": count("left-over") });
    const needsForce = changes.some(({ conflict }) => conflict === "edited" || conflict === "foreign");
    const advice = needsForce ? "Move the edits that you want to keep into the sources, and run" : "Run";
    const hint = `${advice} \`${commandFor({ ...options, ...asRecorded(result, printing) }, printing)}${needsForce ? " --force" : ""}\`.`;
    return `${style.red(style.bold("✗ Out of date"))}: ${found}.\n  ${style.green("hint")}: ${hint}\n`;
  }
  const done = tally({
    written: count("missing") + count("stale"),
    removed: count("left-over"),
    unchanged: summary.unchanged,
  });
  const verdict = `${style.green(style.bold("✓ Generated"))} ${plural(summary.files, "file")}${pluginsOf(result)}`;
  const rows = formatRows(result, printing);
  return `${[verdict + (done && ` (${done})`) + (findings && `, with ${findings}`), ...(rows.length > 0 ? ["", ...rows] : [])].join("\n")}\n`;
}

function pluginsOf({ plugins: [first, ...others] }: GenerateResult): string {
  if (first === undefined) return "";
  return others.length === 0 ? ` for the plugin ${harmless(first)}` : ` for ${plural(others.length + 1, "plugin")}`;
}

function formatRows({ packages, outputs }: GenerateResult, { style, root }: Printing): string[] {
  const rows = packages.map((made) => ({ path: `${pathToShow(root, made.path)}/`, detail: describe(made) }));
  const width = widest(rows.map(({ path }) => path));
  const more = outputs.length - OUTPUTS_LISTED;
  return [
    ...rows.map(({ path, detail }) => `  ${style.cyan(pad(path, width))}  ${detail}`),
    ...outputs.slice(0, OUTPUTS_LISTED).map((path) => `  ${style.cyan(pathToShow(root, path))}`),
    ...(more > 0 ? [`  and ${plural(more, "more output")}`] : []),
  ];
}

function describe({ files, lean }: GeneratedPackage): string {
  if (lean.length === 0) return plural(files, "file");
  const [before, after] = [sum(lean, (each) => each.tokens_before), sum(lean, (each) => each.tokens_after)];
  const saving = `${formatNumber(before)} to ${plural(after, "token")} on activation`;
  return `${plural(files, "file")}; ${plural(lean.length, "lean skill")}, from ${saving}`;
}

/** The command that writes what this check looked at. */
function commandFor({ target = [], out, lean, plugins }: Options, { root }: Printing): string {
  return [
    "skillpress generate",
    relative(".", root) && shellWord(pathToShow(root, ".")),
    target.length > 0 && `--target ${target.join(" ")}`,
    out && `--out ${shellWord(out)}`,
    lean !== undefined && (lean ? "--lean" : "--no-lean"),
    plugins !== undefined && (plugins ? "--plugins" : "--no-plugins"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Beside configured outputs, packages are written only when they are named. */
function asRecorded({ targets_from, packages, outputs, out }: GenerateResult, { root }: Printing): Options {
  if (targets_from !== "record" || outputs.length === 0 || packages.length === 0) return {};
  const lean = packages.some((made) => made.lean.length > 0);
  return { target: packages.map(({ target }) => target), out: pathToShow(root, out), ...(lean && { lean }) };
}
