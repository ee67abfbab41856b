import type { Diagnostic } from "@skillpress/model/diagnostic";
import { foldCase } from "@skillpress/model/ids";
import { sortByText } from "@skillpress/model/text";
import { checkGraph } from "../check/check-graph.ts";
import type { FileJob, Inheritance } from "../compile-file.ts";
import { baseName, folderOf } from "../discover/paths.ts";
import { readAncestors } from "../installed/ancestors.ts";
import { Imports } from "../installed/imports.ts";
import type { LoadedPack } from "../installed/load-installed.ts";
import type { SourceUnit } from "../lower/unit.ts";
import type { UnitReader } from "../read-units.ts";
import { assignIds } from "./assign-ids.ts";
import { checkFields } from "./field-checks.ts";
import { PathFinder } from "./find-path.ts";
import { CitationFollower } from "./follow-citations.ts";
import { inherit } from "./inherit.ts";
import { checkNames } from "./name-checks.ts";
import { type AtomNode, allNodes, type LinkedFile, ownDraft, topNodes } from "./node.ts";
import { prune } from "./prune.ts";
import { resolveReferences } from "./resolve-references.ts";
import { selectFiles } from "./select-files.ts";
import { Symbols } from "./symbols.ts";

export interface Graph {
  /** In byte order of their ids, without what is broken. */
  nodes: AtomNode[];
  /** Every source, broken or not. */
  files: LinkedFile[];
  /** The paths that each file cites. */
  cited: Map<LinkedFile, Set<string>>;
  diagnostics: Diagnostic[];
}

/** Joins the units into one graph, checked together with what it uses of the installed packs. */
export async function link(
  units: readonly SourceUnit[],
  reader: UnitReader,
  packs: { installed: readonly LoadedPack[]; declared: readonly string[] },
): Promise<Graph> {
  const { corpus, packName } = reader;
  const files = selectFiles(units, corpus);
  const ids = assignIds(files, packName);
  const nodes = sortByText(allNodes(files), ({ id }) => id);

  const symbols = new Symbols(files, packName);
  const paths = new PathFinder(corpus);
  const draftNames = units
    .filter(({ isDraft }) => isDraft)
    .flatMap((unit) => [ownDraft({ unit }).name, baseName(folderOf(unit.path))]);
  const imports = new Imports(packs.installed, packName, (id) => symbols.byId.has(id));
  const references = resolveReferences(nodes, {
    symbols,
    paths,
    imports,
    dependencies: packs.declared,
    drafts: new Set(draftNames.map(foldCase)),
  });
  const imported = imports.reachedFrom(nodes);
  const ancestors = await readAncestors(nodes, imported, reader.run);
  const gains = inherit(nodes, (id) => symbols.byId.get(id) ?? ancestors.get(id));
  await projectAgain(
    new Map(nodes.filter((node) => gains.has(node)).map((node) => [node, gains.get(node) as Inheritance])),
    reader,
  );
  const hasScope = (scope: string): boolean => symbols.scopes.has(scope) || imports.scopes.has(scope);
  const checked = checkGraph(nodes, { atoms: imported, hasScope });
  const citations = new CitationFollower(symbols, paths);
  await citations.follow(files, (cited) => reader.readAsDocuments(cited));

  const unreadable = new Set(files.filter(({ unit }) => unit.diagnostics.some(({ severity }) => severity === "error")));
  const readable = files.filter((file) => !unreadable.has(file)).flatMap(topNodes);
  const broken = [...ids.broken, ...references.broken, ...[...unreadable].flatMap(topNodes)]
    .map(({ id }) => id)
    .concat([...checked.broken]);
  return {
    nodes: broken.length > 0 ? prune(nodes, imported, broken) : nodes,
    files,
    cited: citations.cited,
    diagnostics: [
      ...files.flatMap(({ unit }) => unit.diagnostics),
      ...checkNames(readable),
      ...readable.flatMap((node) => checkFields(node, gains.get(node))),
      ...[ids, references, checked, citations].flatMap(({ diagnostics }) => diagnostics),
    ],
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
