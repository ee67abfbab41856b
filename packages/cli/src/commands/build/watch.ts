import { type BuildRequest, outputFolder } from "@skillpress/compiler/build";
import { type Round, watch } from "@skillpress/compiler/watch";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { layoutIn } from "@skillpress/model/stored-layout";
import { printFailure, toRefusal } from "../../print/failure.ts";
import { printJsonLine, styleFor } from "../../print/terminal.ts";
import type { ExitCode } from "../define.ts";
import { formatLayoutChange } from "./layout-notes.ts";
import { type PrintOptions, printDiagnostics, printText, toDocument } from "./print.ts";
import { formatRebuild } from "./summary.ts";

/** Builds after every change until it is interrupted, which is the usual way for it to end and so no failure. */
export async function runWatch(request: BuildRequest, options: PrintOptions, root: string): Promise<ExitCode> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  // Nobody is reading any more.
  process.stdout.once("error", () => stop.abort());

  let shown: Diagnostic[] = [];
  let layout = layoutIn(outputFolder(request));
  const rounds = request.plugins ? (await import("../../plugins/watch.ts")).watchWithPlugins : watch;
  for await (const round of rounds(request, stop.signal)) {
    const { result, error, isFirst, changed } = round;
    if (options.json) printJsonLine(toLine(round, options));
    else if (!result) printFailure(error, { json: false, debug: options.debug === true });
    else if (isFirst) printText(result, options, root, layout);
    else {
      printDiagnostics(worthShowing(result.diagnostics, shown), options, root);
      const style = styleFor(process.stdout);
      process.stdout.write(
        formatRebuild(result, { style, seconds: round.seconds, changed }) + formatLayoutChange(result, layout, style),
      );
    }
    if (isFirst) process.stderr.write(`\n${styleFor(process.stderr).dim("Watching for changes. Ctrl+C stops.")}\n`);
    if (result?.files) layout = result.chosenLayout ?? "prime";
    shown = result?.diagnostics ?? shown;
  }
  return 0;
}

function toLine({ result, error, changed, seconds }: Round, options: PrintOptions): object {
  const outcome = result ? toDocument(result, options) : { ok: false, error: toRefusal(error) };
  return { ...outcome, changed, duration_ms: Math.round(1000 * seconds) };
}

/** Every error, and only the warnings and notes that are new. One that an edit has merely moved is not. */
function worthShowing(diagnostics: Diagnostic[], before: Diagnostic[]): Diagnostic[] {
  const identity = ({ rule, file, message }: Diagnostic): string => `${rule}\n${file}\n${message}`;
  const known = new Set(before.map(identity));
  return diagnostics.filter((found) => found.severity === "error" || !known.has(identity(found)));
}
