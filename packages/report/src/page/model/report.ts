import { groupBy } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { BuildSet } from "@skillpress/runtime/build-set";
import type { QuotedLines, ReportAtom, ReportData } from "../../html/data.ts";
import { embeddedBuild } from "./embedded-build.ts";
import { type Link, linksOf } from "./links.ts";

/** The data, indexed for the views. */
export interface Report extends ReportData {
  byId: Map<string, ReportAtom>;
  /** Documents and sections, by the id of their parent. */
  parts: Map<string | undefined, ReportAtom[]>;
  outgoing: Map<string, Link[]>;
  incoming: Map<string, Link[]>;
  /** The atom that stands for a whole file, by path. */
  byFile: Map<string, ReportAtom>;
  diagnosticsByFile: Map<string, Diagnostic[]>;
  quotesByFile: Map<string, QuotedLines>;
  build: BuildSet;
}

export function indexReport(data: ReportData, searchIndex: Uint8Array): Report {
  const byId = new Map(data.atoms.map((atom) => [atom.id, atom]));
  const { outgoing, incoming } = linksOf(byId);
  const files = data.atoms.filter(({ role }) => role !== "section");
  return {
    ...data,
    byId,
    parts: groupBy(data.atoms, ({ parent }) => parent),
    outgoing: groupBy(outgoing, ({ from }) => from),
    incoming: groupBy(incoming, ({ to }) => to),
    byFile: new Map(files.map((atom) => [atom.source.path, atom])),
    diagnosticsByFile: groupBy(data.diagnostics, ({ file }) => file),
    quotesByFile: new Map(data.quotes),
    build: embeddedBuild(data, searchIndex),
  };
}

/** From the outermost down to the atom itself. */
export function lineage({ byId }: Report, atom: ReportAtom): ReportAtom[] {
  const line = new Set([atom]);
  for (const { parent } of line) line.add(byId.get(parent ?? "") ?? atom);
  return [...line].reverse();
}

export function diagnosticsOf({ diagnosticsByFile }: Report, { role, source }: ReportAtom): Diagnostic[] {
  const [first, last] = source.lines;
  const inFile = diagnosticsByFile.get(source.path) ?? [];
  return role === "section" ? inFile.filter(({ line }) => line >= first && line <= last) : inFile;
}
