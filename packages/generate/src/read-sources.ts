import type { Analysis, CompileOptions } from "@skillpress/compiler/compile";
import { Templates } from "@skillpress/compiler/templates";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { writeGeneratedRecord } from "@skillpress/model/formats/generated";
import type { Target } from "@skillpress/model/hosts/targets";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { bytesOf, type GeneratedFile } from "./generated-file.ts";
import { configuredOutputs } from "./outputs.ts";
import { analyseForPackages } from "./source/headers.ts";
import { planFolder } from "./write/plan.ts";

/** One output may list another, which takes a round for each step. */
const MAX_ROUNDS = 4;

export interface Reading {
  analysis: Analysis;
  outputs: { files: Map<string, GeneratedFile>; diagnostics: Diagnostic[] };
  forHost(host: Target): Promise<Analysis>;
}

/**
 * Reads the repo as it will be once its configured outputs are written, since a skill may ship one. So a second run
 * has nothing to change. That takes a second reading only while an output is out of date. `root` is a real path.
 */
export async function readSources(options: CompileOptions & { root: string }): Promise<Reading> {
  let edited = new Map<string, Uint8Array | null>();
  for (let round = 1; ; round++) {
    const read = (host?: Target): Promise<Analysis> =>
      analyseForPackages({ ...options, host }, edited.size > 0 ? edited : undefined);
    const analysis = await read();
    const outputs = configuredOutputs(analysis);
    const next = outputs.diagnostics.some(isError) ? edited : pendingEdits(options.root, outputs.files);
    if (round === MAX_ROUNDS || isSame(edited, next))
      return { analysis, outputs, forHost: sharedByText(analysis, read) };
    edited = next;
  }
}

/** Hosts for which every template gives the same text share one reading. */
function sharedByText(first: Analysis, read: (host: Target) => Promise<Analysis>): Reading["forHost"] {
  const keyOf = (host: string): string => {
    const templates = new Templates(first, host);
    const texts = [...first.corpus.templates.keys()].map((path) => templates.renderSource(path)?.text);
    return JSON.stringify([texts, templates.faults]);
  };
  const readings = new Map([[keyOf(first.settings.host), first]]);
  return async (host) => {
    const key = keyOf(host);
    const analysis = readings.get(key) ?? (await read(host));
    readings.set(key, analysis);
    return analysis;
  };
}

/** What would fail a build. Its warnings are for `build` and `check` to give. */
export function errorsIn({ diagnostics, corpus, sourceMaps }: Analysis): Diagnostic[] {
  return [...diagnostics, ...corpus.diagnostics].filter(isError).map((found) => sourceMaps.diagnosticAsWritten(found));
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

function pendingEdits(root: string, files: Map<string, GeneratedFile>): Map<string, Uint8Array | null> {
  const { changes, record, recordState } = planFolder({
    folder: root,
    hosts: new Map(),
    files,
    covers: (host) => !host,
  });
  const edits = new Map<string, Uint8Array | null>(
    changes.map(({ path, after }) => [path, after ? bytesOf(after) : null]),
  );
  return recordState ? edits.set(GENERATED_RECORD_FILE, Buffer.from(writeGeneratedRecord(record))) : edits;
}

function isSame(a: Map<string, Uint8Array | null>, b: Map<string, Uint8Array | null>): boolean {
  const none = new Uint8Array();
  return (
    a.size === b.size &&
    [...a].every(([path, bytes]) => b.has(path) && Buffer.compare(bytes ?? none, b.get(path) ?? none) === 0)
  );
}
