import { groupBy, sum } from "@skillpress/model/collections";
import { formatNumber, plural } from "@skillpress/model/text";
import type { PinResult } from "@skillpress/offline/pin/validate";
import type { Survey } from "@skillpress/offline/survey/survey";
import { joinBlocks } from "../../print/layout.ts";
import { harmless } from "../../print/terminal.ts";

export function printPinned({ pinned, dropped, uncovered }: PinResult, surveyed?: Survey, written?: string): void {
  const nominations = groupBy(surveyed?.nominations ?? [], ({ file, anchor }) => `${file}#${anchor}`);
  const files = [...groupBy(pinned, ({ file }) => file)].map(([file, pins]) =>
    titled(
      file,
      pins.map(({ anchor, tokens }) => {
        const [why] = nominations.get(`${file}#${anchor}`) ?? [];
        return `${anchor}  ${plural(tokens, "token")}${why ? `  ${why.signal} at ${why.evidence}` : ""}`;
      }),
    ),
  );
  const drops = dropped.map(({ anchor, reason }) => `${anchor || "(no anchor)"}: ${reason}`);
  const regions = (surveyed?.regions ?? []).map(({ path, files, languages }) =>
    `${path}  ${plural(files, "file")}  ${languages.join(", ")}`.trimEnd(),
  );
  const total = sum(pinned, ({ tokens }) => tokens);
  const size = `${plural(pinned.length, "anchor")}, ${plural(total, "token")}`;
  const next = pinned.length > 0 ? " Add --out FILE to keep them." : "";
  printBlocks([
    ...files,
    titled("Dropped", drops),
    titled("Uncovered signals", uncovered),
    titled("Regions", regions),
    [written ? `Pinned ${size}, in ${written}.` : `Found ${size}.${next}`],
  ]);
}

export function printVerification(count: number, failed: { anchor: string; file: string; reason: string }[]): void {
  const verdict =
    failed.length === 0
      ? `${plural(count, "pinned anchor")} unchanged.`
      : `${formatNumber(failed.length)} of ${plural(count, "pinned anchor")} gone or changed. Review them, then pin again.`;
  printBlocks([failed.map(({ anchor, file, reason }) => `${reason.padEnd(7)}  ${anchor}  ${file}`), [verdict]]);
}

function titled(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : [title, ...rows.map((row) => `  ${row}`)];
}

function printBlocks(blocks: readonly string[][]): void {
  process.stdout.write(joinBlocks(blocks.map((lines) => lines.map(harmless))));
}
