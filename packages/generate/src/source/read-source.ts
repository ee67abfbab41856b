import type { Analysis } from "@skillpress/compiler/compile";
import { splitTarget } from "@skillpress/compiler/links";
import type { Citation } from "@skillpress/compiler/markdown";
import type { Artifacts } from "@skillpress/compiler/output";
import { ancestors, childPath, folderOf, isMarkdown, pathBelow } from "@skillpress/compiler/repo";
import { append, once, oncePerObject } from "@skillpress/model/collections";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import { sha256 } from "@skillpress/model/hash";
import type { Lines } from "@skillpress/model/markdown/lines";
import { Sources } from "@skillpress/pack/skill/sources";
import { anchorsLinkedTo, leanSkill } from "../lean.ts";
import { type Part, readParts } from "./parts.ts";
import type { Marketplace } from "./plugin.ts";
import { readPlugins } from "./plugins.ts";
import { readTomlParts } from "./toml-parts.ts";

export interface Cited {
  citation: Citation;
  /** Its path, as written. */
  written: string;
  /** The file or folder that it means. */
  found?: string;
}

/** Something that a part cannot work without. */
export interface Dependency {
  name: string;
  /** Absent for what is in another pack. */
  path?: string;
  at: Location;
}

/** What all hosts' packages are made from. */
export interface Source {
  marketplace: Marketplace;
  sources: Sources;
  partAt: Map<string, Part>;
  /** By the path of the part. */
  dependencies: Map<string, Dependency[]>;
  citedIn(path: string): Promise<{ lines: Lines; cited: Cited[] }>;
  /** The files below a folder. */
  filesIn(folder: string): string[];
  /** Splits a skill once for all the hosts that spell it alike. */
  lean(skill: Part, files: Artifacts): ReturnType<typeof leanSkill>;
  diagnostics: Diagnostic[];
}

export const readSource = oncePerObject((analysis: Analysis): Source => {
  const diagnostics: Diagnostic[] = [];
  const parts = [...readParts(analysis), ...readTomlParts(analysis.corpus, diagnostics)];
  const sources = Sources.of(analysis);
  const inOriginal = originalFinder(parts);
  const byFolder = new Map<string, string[]>();
  for (const path of analysis.corpus.paths()) for (const folder of ancestors(path)) append(byFolder, folder, path);
  const split = new Map<string, ReturnType<typeof leanSkill>>();
  return {
    marketplace: readPlugins(analysis, parts, diagnostics),
    sources,
    partAt: new Map(parts.flatMap((part) => part.paths.map((path) => [path, part]))),
    dependencies: dependenciesOf(analysis),
    citedIn: once(async (path: string) => {
      const { lines, citations } = await sources.citationsIn(path);
      const cited = citations.flatMap((citation) => {
        const { path: written } = splitTarget(citation.target);
        const found = written === "" ? undefined : sources.find(path, written);
        return written === "" ? [] : { citation, written, found: found && inOriginal(found) };
      });
      return { lines, cited };
    }),
    filesIn: (folder) => byFolder.get(folder) ?? [],
    lean({ path }, files) {
      const key = JSON.stringify([
        path,
        [...files].map(([at, { content }]) => [at, isMarkdown(at) && sha256(content)]),
      ]);
      const lean = split.get(key) ?? leanSkill(files, { linkedAnchors: anchorsLinkedTo(path, analysis) });
      split.set(key, lean);
      return lean;
    },
    diagnostics,
  };
});

/** Leads from a path in an identical copy of a part to the same in the one that was compiled. */
function originalFinder(parts: Part[]): (path: string) => string {
  const originals = new Map<string, string>();
  for (const { role, path, paths } of parts) {
    const whole = (at: string): string => (role === "skill" ? folderOf(at) : at);
    for (const copy of paths.slice(1)) originals.set(whole(copy), whole(path));
  }
  return (path) => {
    const copy = originals.size === 0 ? undefined : [...ancestors(path)].find((folder) => originals.has(folder));
    return (
      originals.get(path) ?? (copy === undefined ? path : childPath(originals.get(copy) ?? "", pathBelow(copy, path)))
    );
  };
}

function dependenciesOf({ graph }: Analysis): Map<string, Dependency[]> {
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const dependencies = new Map<string, Dependency[]>();
  for (const { file, edges, contract } of graph.nodes) {
    const needed = [...edges.filter(({ type }) => type === "requires"), ...(contract?.["must-include"] ?? [])];
    for (const { target, at } of needed) {
      const node = byId.get(target);
      const isPart = node && node.role !== "atom" && node.role !== "section" && node.role !== "document";
      const dependency = { name: isPart ? node.draft.name : target, path: node?.file.unit.path, at };
      append(dependencies, file.place.skill ?? file.unit.path, dependency);
    }
  }
  return dependencies;
}
