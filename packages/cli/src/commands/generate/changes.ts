import { relative, resolve } from "node:path";
import type { GeneratedChange, GenerateResult } from "@skillpress/generate/options";
import { groupBy } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { pad } from "../../print/layout.ts";
import { harmless, harmlessLines, type Style } from "../../print/terminal.ts";

export interface Printing {
  style: Style;
  root: string;
  verbose?: boolean;
}

const MOST = { groups: 10, paths: 8, lines: 30 };
const LABELS = { missing: "missing", stale: "stale", "left-over": "left over", other: "not ours" };
const CONFLICTS = {
  edited: "edited by hand",
  foreign: "not written by Skillpress",
  blocked: "something is in its way",
};

/** From the working folder, unless that would lead out of it. */
export function pathToShow(root: string, path: string): string {
  const near = relative(".", resolve(root, path)) || ".";
  return harmless(near.startsWith("..") ? resolve(root, path) : near);
}

/** A check lists every change. A run that wrote lists those that it was forced to make. */
export function formatChanges(
  { changes, others }: GenerateResult,
  isCheck: boolean | undefined,
  printing: Printing,
): string {
  const { style, root } = printing;
  const line = (label: string, path: string, remark?: string): string =>
    `${style.yellow(pad(label, 9))}  ${style.cyan(pathToShow(root, path))}${remark ? ` (${remark})` : ""}`;
  const listed = ({ path, state, conflict }: GeneratedChange): string =>
    line(
      isCheck ? LABELS[state] : state === "left-over" ? "removed" : "replaced",
      path,
      conflict && CONFLICTS[conflict],
    );

  // One edit to a source changes the same lines for every host, and is shown once.
  const alike = groupBy(
    changes.filter(({ conflict }) => isCheck || conflict),
    ({ state, conflict, diff }) => [state, conflict, diff?.match(/^[-+].*/gm)].join(),
  );
  const blocks = [...alike.values()].map((group) => [
    ...cut(group.map(listed), MOST.paths, "more file", printing),
    ...cut(group[0]?.diff?.split("\n").map((each) => painted(each, style)) ?? [], MOST.lines, "more line", printing),
  ]);
  const unknown = others.map((path) => line(LABELS.other, path, "left as it is"));
  return [
    ...cut(
      blocks.map((lines) => lines.join("\n")),
      MOST.groups,
      "more change",
      printing,
    ),
    ...(unknown.length > 0 ? [cut(unknown, MOST.paths, "more file", printing).join("\n")] : []),
  ]
    .map((block) => `${block}\n\n`)
    .join("");
}

function cut(items: string[], most: number, noun: string, { style, verbose }: Printing): string[] {
  if (verbose || items.length <= most + 1) return items;
  return [...items.slice(0, most), style.dim(`  … and ${plural(items.length - most, noun)} (--verbose shows all)`)];
}

function painted(line: string, style: Style): string {
  const paint = { "+": style.green, "-": style.red, "@": style.dim }[line.charAt(0)] ?? String;
  return `  ${paint(harmlessLines(line))}`;
}
