import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Manifest } from "@skillpress/model/formats/manifest";
import type { Pin } from "@skillpress/model/formats/pins";
import type { Settings } from "../config/settings.ts";
import type { Graph } from "../link/graph.ts";
import type { Artifact, Artifacts } from "./artifact.ts";
import type { EmitTools } from "./tools.ts";
import type { WrittenAtom } from "./written-atom.ts";

/** All that a build's files are made from. */
export interface Contents {
  settings: Settings;
  graph: Graph;
  /** Its atoms are in the order of the graph's. */
  manifest: Manifest;
  /** By source path. */
  sources: Artifacts;
  /** What each compiled file is about, by source path. */
  subjects: ReadonlyMap<string, string>;
  /** By name. */
  pinSets: ReadonlyMap<string, Pin[]>;
  diagnostics: Diagnostic[];
}

/** What a pass emits from. */
export interface LinkedBuild extends Contents {
  /** In the order of the manifest's. None in the packed layout, where no atom has files of its own. */
  atoms: readonly WrittenAtom[];
  /** The files so far. */
  artifacts: ReadonlyMap<string, Artifact>;
  /** One of those files, or a projection or the search index in either layout. */
  read(path: string): Artifact["content"] | undefined;
  tools: EmitTools;
}

/** What the `prime` layout's lists are made from. A stored build holds all of it, so it converts without its repo. */
export interface ListedBuild extends Pick<LinkedBuild, "manifest" | "subjects" | "atoms" | "tools"> {
  settings: Pick<Settings, "indexBudget">;
}
