import type { Analysis, CompileOptions, Edited, FileSettings } from "@skillpress/compiler/compile";
import { type ParsedFile, readFrontmatter } from "@skillpress/compiler/markdown";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, FileReport } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import { analyseQuickly } from "@skillpress/rules/engine/read-repo";

type Header = Pick<ParsedFile, "lines" | "frontmatter"> & { faults: Diagnostic[] };

const kept = new WeakMap<Analysis, Map<string, Header>>();

/** Projects nothing, and keeps each file's frontmatter so that it need not be parsed again. */
export async function analyseForPackages(options: CompileOptions, edited?: Edited): Promise<Analysis> {
  const headers = new Map<string, Header>();
  const inspect: FileSettings["inspect"] = ({ path, lines, frontmatter }, faults) =>
    headers.set(path, { lines, frontmatter, faults });
  const analysis = await analyseQuickly(options, { inspect }, edited);
  kept.set(analysis, headers);
  return analysis;
}

export function headerOf(analysis: Analysis, path: string, expected: boolean): Header {
  const known = kept.get(analysis)?.get(path);
  if (known) return known;
  const lines = new Lines(decodeText(analysis.corpus.read(path) ?? new Uint8Array()).text);
  const report = new FileReport(path);
  const found = readFrontmatter(lines, { expected, severity: "note", consequence: "" }, report);
  return { lines, frontmatter: found === "unreadable" ? undefined : found, faults: report.diagnostics };
}
