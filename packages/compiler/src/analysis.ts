import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Pin } from "@skillpress/model/formats/pins";
import type { ParserName } from "./api.ts";
import type { Graph } from "./link/graph.ts";
import type { Sources } from "./passes/built-in-pass.ts";
import type { SourceMaps } from "./passes/source-maps.ts";

/** A repo, read, linked and validated: what both a build and a check start from. */
export interface Analysis extends Sources {
  parser: ParserName;
  graph: Graph;
  /** By name. Only a build has their token counts. */
  pinSets: Map<string, Pin[]>;
  /** Besides the corpus's own, which grow as its files are read. They are not yet at the author's lines. */
  diagnostics: Diagnostic[];
  sourceMaps: SourceMaps;
}

/** Further checks. What it returns stands in for the compiler's warnings and notes, but not for its errors. */
export type Review = (analysis: Analysis) => Promise<Diagnostic[]>;
