import { readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decodeText } from "@skillpress/model/decode";
import { pathNotFound } from "@skillpress/model/named-path";
import { plural } from "@skillpress/model/text";
import { type OutputRequest, validateOutput } from "@skillpress/runtime/hooks/validate-output";
import { withLibrary } from "@skillpress/runtime/library/library";
import { domainHooks, type HookOptions } from "../../plugins/domain-hooks.ts";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { printMessage } from "../../print/message.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions, HookOptions, Omit<OutputRequest, "ids" | "file"> {}

export async function run(options: Options, file: string, ids: string[]): Promise<ExitCode> {
  const hooks = await domainHooks(options);
  const { text } = decodeText(await readOutput(file));
  const request = { ...options, ids, file: file === "-" ? undefined : file };
  const result = withLibrary({ dir: options.dir, hooks }, (build) => validateOutput(build, text, request));
  const { ok, diagnostics, atoms, warnings } = result;
  if (options.json) printJson(result);
  else {
    const style = styleFor(process.stdout);
    const lines = text.split("\n");
    const findings = diagnostics.map(({ atom, ...found }) =>
      atom ? { ...found, message: `${found.message} (${atom})` } : found,
    );
    process.stdout.write(formatDiagnostics(findings, { style, lineAt: ({ line }) => lines[line - 1], verbose: true }));
    const verdict = `${plural(diagnostics.length, "finding")} against ${plural(atoms.length, "atom")}`;
    process.stdout.write(`${ok ? style.green("✓") : style.red("✗")} ${style.bold(verdict)}\n`);
    for (const warning of warnings) printMessage("warning", warning);
  }
  return ok ? 0 : 1;
}

async function readOutput(file: string): Promise<Buffer> {
  if (file === "-") return buffer(process.stdin);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() === false) return readFileSync(file);
  throw pathNotFound(
    `There is no file at ${file}.`,
    "Name the output first, or - for standard input, and then any ids.",
  );
}
