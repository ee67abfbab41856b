import type { Level } from "@skillpress/model/atom";
import { withLibrary } from "@skillpress/runtime/library/library";
import { show } from "@skillpress/runtime/show";
import { printCorpusText, printJson } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

export function run({ level, dir, json }: ReaderOptions & { level: Level }, targets: string[]): ExitCode {
  const results = withLibrary({ dir }, (build) => show(build, targets, level));
  if (json) printJson({ results });
  else printCorpusText(results.map(({ text }) => (text.endsWith("\n") ? text : `${text}\n`)).join("\n"));
  return 0;
}
