import { dirname, join } from "node:path";
import type { Change } from "@skillpress/guidance/split/changes";
import type { Size } from "@skillpress/guidance/split/size";
import type { SplitResult } from "@skillpress/guidance/split/split-skill";
import { formatNumber, plural } from "@skillpress/model/text";
import { harmless, type Style } from "../../print/terminal.ts";

const KEPT_SHOWN = 8;

export function formatPlan(result: SplitResult, style: Style): string {
  const { file, status, before, limits } = result;
  const head = `${style.bold(harmless(file))} has ${describe(before)}; the limits are ${describe(limits)}.`;
  const rest =
    status === "split"
      ? splitLines(result, style)
      : status === "unreachable"
        ? unreachableLines(result, style)
        : ["There is nothing to split."];
  return `${[head, ...rest].join("\n")}\n`;
}

function describe({ tokens, lines }: Size): string {
  return `${plural(tokens, "token")} and ${plural(lines, "line")}`;
}

function splitLines({ file, changes, after, written, backups, refusal }: SplitResult, style: Style): string[] {
  const sections = plural(changes.filter(({ kind }) => kind === "move").length, "section");
  const next = refusal
    ? [`${style.yellow("--write would refuse:")} ${harmless(refusal.message)}`, harmless(refusal.hint ?? "")]
    : ["Nothing was written. Add --write to carry this out."];
  return [
    ...changes.flatMap((change) => ["", ...changeLines(change, style)]),
    "",
    ...(written
      ? [
          `${style.green(`Moved ${sections}`)}, leaving ${describe(after)}.`,
          ...backups.map((path) => `Backup: ${harmless(join(dirname(file), path))}`),
        ]
      : [`Moving ${sections} would leave ${describe(after)}.`, ...next]),
  ];
}

function changeLines(change: Change, style: Style): string[] {
  const { kind, file, lines, reason, priority, assumed, tokens, pointer } = change;
  const facts = [
    `${file}:${[...new Set(lines)].join("-")}`,
    ...(tokens === undefined ? [] : [plural(tokens, "token")]),
    `${priority} priority`,
    assumed ? "assumed" : "not assumed",
  ];
  return [
    `${style.cyan(kind)} ${style.bold(harmless(change.old))} → ${harmless(change.new)}`,
    `  ${style.dim(harmless(facts.join(", ")))}`,
    `  ${harmless(reason)}`,
    ...(pointer ? [`  Pointer: ${harmless(pointer)}`] : []),
  ];
}

function unreachableLines({ before, smallest = before, limits, kept }: SplitResult, style: Style): string[] {
  const largest = kept.toSorted((a, b) => b.tokens - a.tokens).slice(0, KEPT_SHOWN);
  const orRaise = smallest.lines <= limits.lines ? `, or pass --token-budget ${smallest.tokens}` : "";
  return [
    `${style.red("Moving sections cannot reach the limits")}, so nothing was changed. It would leave ${describe(smallest)}.`,
    ...(largest.length > 0 ? ["", "The largest sections that cannot move whole:"] : []),
    ...largest.map(
      ({ title, lines, tokens, reason }) =>
        `  ${style.bold(harmless(title))} (line ${lines[0]}, ${formatNumber(tokens)} tokens): ${reason}`,
    ),
    "",
    `Shorten the text, or give its details headings of their own${orRaise}.`,
  ];
}
