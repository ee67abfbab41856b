import { readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Applied, type ApplyOptions, apply, InvalidDraft } from "@skillpress/guidance/agents-md/apply";
import type { SignatureMode } from "@skillpress/guidance/agents-md/signing";
import { openWorkspace } from "@skillpress/guidance/agents-md/workspace";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { pathNotFound } from "@skillpress/model/named-path";
import { plural } from "@skillpress/model/text";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { type LineAt, sourceLines } from "../../print/source-lines.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions, ApplyOptions {
  draft: string;
  signature: SignatureMode;
}

const VERBS = { created: "create", updated: "update", adopted: "adopt" } as const;

export async function run(options: Options, root: string): Promise<ExitCode> {
  const draft = await readDraft(options.draft);
  const workspace = await openWorkspace(root, options.signature);
  const onDisk = sourceLines(workspace.root);
  const printFindings = (diagnostics: Diagnostic[], file: string, stream: NodeJS.WriteStream): void => {
    // The text that was judged may not be the one on disk.
    const judged = [...workspace.project.guides.values()].find(({ path }) => path === file);
    const lineAt: LineAt = (place) => (place.file === file ? judged?.lines.at(place.line) : onDisk(place));
    stream.write(formatDiagnostics(diagnostics, { style: styleFor(stream), lineAt, verbose: true }));
  };
  try {
    const applied = apply(workspace, draft, options);
    if (options.json) printJson(applied);
    else {
      printFindings(applied.diagnostics, applied.file, process.stdout);
      process.stdout.write(`${harmless(summarise(applied))}\n`);
    }
    return 0;
  } catch (error) {
    if (error instanceof InvalidDraft && !options.json) printFindings(error.diagnostics, error.file, process.stderr);
    throw error;
  }
}

async function readDraft(path: string): Promise<Uint8Array> {
  if (path === "-" && !process.stdin.isTTY) return buffer(process.stdin);
  if (path !== "-" && statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return readFileSync(path);
  throw pathNotFound(
    path === "-" ? "No draft was given." : `There is no file at ${path}.`,
    "Name the draft with --draft, or pipe it in.",
  );
}

function summarise({ file, state, written, tokens, free_region, backup }: Applied): string {
  if (state === "unchanged") return `✓ ${file} is up to date.`;
  const verb = written ? state.replace(/^./, (first) => first.toUpperCase()) : `Would ${VERBS[state]}`;
  const details = [
    plural(tokens, "token"),
    free_region === "kept" && "Free Region kept",
    backup && `old text in ${backup}`,
  ];
  return `✓ ${verb} ${file} (${details.filter(Boolean).join(", ")}).`;
}
