import { foldCase } from "@skillpress/model/ids";
import { sortByText } from "@skillpress/model/text";
import type { FileJob } from "../compile-file.ts";
import { baseName, folderOf } from "../discover/paths.ts";
import { readAncestors } from "../installed/ancestors.ts";
import { checkVersions } from "../installed/check-versions.ts";
import { Imports } from "../installed/imports.ts";
import type { Installed } from "../installed/load-installed.ts";
import type { Inheritance, SourceUnit } from "../lower/unit.ts";
import type { Memos } from "../memos.ts";
import type { UnitReader } from "../read-units.ts";
import { assignIds } from "./assign-ids.ts";
import { PathFinder } from "./find-path.ts";
import { CitationFollower } from "./follow-citations.ts";
import type { Graph } from "./graph.ts";
import { inherit } from "./inherit.ts";
import { type AtomNode, allNodes, type LinkedFile, ownDraft, topNodes } from "./node.ts";
import { resolveReferences } from "./resolve-references.ts";
import { selectFiles } from "./select-files.ts";
import { Symbols } from "./symbols.ts";

/** Joins the units into one graph, together with what it uses of the installed packs. */
export async function link(
  units: readonly SourceUnit[],
  reader: UnitReader,
  installed: Installed,
  memos: Memos,
): Promise<Graph> {
  const { corpus, pack } = reader;
  const files = selectFiles(units, corpus);
  const ids = assignIds(files, pack.name, memos);
  const drafts = units
    .filter(({ isDraft }) => isDraft)
    .flatMap((unit) => [ownDraft({ unit }).name, baseName(folderOf(unit.path))]);
  const symbols = new Symbols(files, pack.name, new Set(drafts.map(foldCase)));
  return linkFiles(files, ids, { symbols, paths: new PathFinder(corpus) }, reader, installed);
}

/** The graph of these files, which have their ids. What they refer to may be in others. */
export async function linkFiles(
  files: LinkedFile[],
  ids: ReturnType<typeof assignIds>,
  { symbols, paths }: { symbols: Symbols; paths: PathFinder },
  reader: UnitReader,
  installed: Installed,
): Promise<Graph> {
  const { corpus, pack } = reader;
  const nodes = sortByText(allNodes(files), ({ id }) => id);
  const imports = new Imports(installed.packs, pack.name, (id) => symbols.byId.has(id));
  const references = resolveReferences(nodes, {
    symbols,
    paths,
    imports,
    dependencies: Object.keys(pack.dependencies),
  });
  const imported = imports.reachedFrom(nodes);
  const ancestors = await readAncestors(nodes, imported, reader.run);
  const gains = inherit(nodes, (id) => symbols.byId.get(id) ?? ancestors.get(id));
  const inherited = new Map(
    nodes.filter((node) => gains.has(node)).map((node) => [node, gains.get(node) as Inheritance]),
  );
  await projectAgain(inherited, reader);
  const citations = new CitationFollower(symbols, paths);
  await citations.follow(files, (cited) => reader.readForAnchors(cited));

  const unreadable = new Set(files.filter(({ unit }) => unit.diagnostics.some(({ severity }) => severity === "error")));
  const broken = [...ids.broken, ...references.broken, ...[...unreadable].flatMap(topNodes)];
  return {
    nodes,
    files,
    readable: files.filter((file) => !unreadable.has(file)).flatMap(topNodes),
    symbols,
    corpus,
    links: citations.links,
    cited: citations.cited,
    inherited,
    imported,
    hasScope: (scope) => symbols.scopes.has(scope) || imports.scopes.has(scope),
    isInstalled: (name) => imports.skills.has(name),
    broken: new Set(broken.map(({ id }) => id)),
    diagnostics: [
      ...files.flatMap(({ unit }) => unit.diagnostics),
      ...[installed, ids, references, citations].flatMap(({ diagnostics }) => diagnostics),
      ...checkVersions(installed.packs, pack.dependencies),
    ],
    fixes: new Map(),
  };
}

/** A file is first projected on its own. One whose atoms inherit is projected again, with what they gain. */
async function projectAgain(gains: ReadonlyMap<AtomNode, Inheritance>, reader: UnitReader): Promise<void> {
  const files = [...new Set([...gains.keys()].map(({ file }) => file))];
  const inheritedIn = ({ nodes }: LinkedFile): FileJob["inherited"] =>
    Object.fromEntries(nodes.map((node, index) => [index, gains.get(node)]).filter(([, gain]) => gain));
  const units = await reader.readWithInheritance(new Map(files.map((file) => [file.unit.path, inheritedIn(file)])));
  const byPath = new Map(units.map((unit) => [unit.path, unit]));
  for (const { unit, nodes } of files) {
    for (const [index, node] of nodes.entries()) {
      const again = gains.has(node) && byPath.get(unit.path)?.atoms[index];
      if (again) node.draft = { ...node.draft, projections: again.projections, terms: again.terms };
    }
  }
}
