import { uniqueBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic, type Finding, type Severity } from "@skillpress/model/diagnostic";
import { foldCase, idProblem, scopeOf, toScope } from "@skillpress/model/ids";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import { isMarkdown } from "../discover/paths.ts";
import type { Imports } from "../installed/imports.ts";
import type { Reference } from "../lower/unit.ts";
import { scopeFor } from "./assign-ids.ts";
import { type PathFinder, splitTarget } from "./find-path.ts";
import type { Target } from "./linked-atom.ts";
import { type AtomNode, locate, nodeAtAnchor, ownNode } from "./node.ts";
import type { Symbols } from "./symbols.ts";

/** An id, a complaint, or for an id in another pack both. */
interface Resolution {
  id?: string;
  problem?: Finding & { severity: Severity };
}

interface ReferenceScope {
  symbols: Symbols;
  paths: PathFinder;
  imports: Imports;
  /** The packs that the configuration names. */
  dependencies: readonly string[];
}

/** Looking for the nearest of many ids is slow, and nobody reads more suggestions than this in one run. */
export const MAX_SUGGESTIONS = 200;

/** Turns each atom's declared edges and contract into ids. */
export function resolveReferences(
  nodes: readonly AtomNode[],
  scope: ReferenceScope,
): { diagnostics: Diagnostic[]; broken: Set<AtomNode> } {
  const diagnostics: Diagnostic[] = [];
  const broken = new Set<AtomNode>();
  // A repeated diagnostic is printed once, and so counts once.
  const distinct = new Set<string>();
  const suggest: Suggest = (typed, ...lists) =>
    distinct.size < MAX_SUGGESTIONS
      ? didYouMean(
          typed,
          lists.flatMap((list) => [...list]),
        )
      : undefined;
  for (const node of nodes.filter(({ draft: { declared } }) => declared.edges.length > 0 || declared.contract)) {
    const toTargets = (references: readonly Reference[]): Target[] => {
      const targets = references.flatMap((reference) => {
        const { id, problem } = resolve(reference.text.normalize("NFC"), node, scope, suggest);
        const at = locate(node.file, reference);
        if (problem) diagnostics.push(diagnostic(problem.severity, at, problem));
        if (problem) distinct.add(JSON.stringify([at, problem.message]));
        if (problem?.severity === "error") broken.add(node);
        if (id === undefined) return [];
        scope.symbols.tie(node.file, scope.symbols.byId.get(id)?.file);
        return { target: id, at };
      });
      return uniqueBy(targets, ({ target }) => target);
    };
    const { edges, contract } = node.draft.declared;
    const resolved = edges.flatMap((edge) =>
      toTargets([edge]).map((target) => ({ type: edge.type, ...target, ...(edge.label && { label: edge.label }) })),
    );
    node.edges = uniqueBy(resolved, ({ type, target, label }) => `${type} ${target} ${label}`);
    node.contract = contract && {
      "must-include": toTargets(contract["must-include"]),
      "must-avoid": toTargets(contract["must-avoid"]),
      "conditionally-required": contract["conditionally-required"].map(({ when, include }) => ({
        when,
        include: toTargets(include),
      })),
    };
  }
  return { diagnostics, broken };
}

type Suggest = (typed: string, ...lists: Iterable<string>[]) => string | undefined;

function resolve(text: string, from: AtomNode, scope: ReferenceScope, suggest: Suggest): Resolution {
  const known = scope.symbols.atom(text, from.file) ?? scope.imports.byId.get(text)?.atom;
  if (known) return { id: known.id };
  if (text.startsWith("@") && !text.includes("#")) return unknownId(text, scope, suggest);
  const isPath = text.includes("/") || /#\S/.test(text) || isMarkdown(text);
  return isPath ? resolvePath(text, from, scope, suggest) : resolveName(text, from, scope, suggest);
}

function problem(severity: Severity, rule: string, message: string, hint: string): Resolution {
  return { problem: { severity, rule, message, hint } };
}

function unknownId(id: string, { symbols, imports, dependencies }: ReferenceScope, suggest: Suggest): Resolution {
  const { scopes, byId } = symbols;
  const scope = id.includes("/") ? scopeOf(id) : id;
  if (scopes.has(scope) || scopes.has(scope.toLowerCase())) {
    return problem(
      "error",
      "graph/unresolved-id",
      `No atom has the id "${id}".`,
      suggest(id, byId.keys()) ?? "Add the atom, or remove the reference.",
    );
  }
  const pack = imports.scopes.get(scope) ?? imports.scopes.get(scope.toLowerCase());
  if (pack) {
    return problem(
      "error",
      "graph/unresolved-id",
      `No atom has the id "${id}" in ${pack.name} ${pack.manifest.version}, which is installed.`,
      suggest(id, imports.byId.keys()) ?? `Install a version of ${pack.name} that has it, or remove the reference.`,
    );
  }
  const hint = dependencies.includes(scope)
    ? "Run `skillpress install`."
    : (suggest(scope, scopes, imports.scopes.keys(), dependencies) ??
      `Run \`skillpress install ${scope}\`, or remove the reference.`);
  const { problem: found } = problem(
    "warning",
    "graph/pack-not-installed",
    `"${id}" is in the pack ${scope}, which is not installed.`,
    hint,
  );
  return { problem: found, id: idProblem(id) ? undefined : id };
}

function resolvePath(text: string, from: AtomNode, { symbols, paths }: ReferenceScope, suggest: Suggest): Resolution {
  const { path, anchor } = splitTarget(text);
  const found = path === "" ? from.at.file : paths.find(from.at.file, path)?.path;
  const file = found === undefined ? undefined : (symbols.byPath.get(found) ?? symbols.byPath.get(`${found}/SKILL.md`));
  if (!file) {
    // Without an anchor this may be another tool's key, such as a list of scripts, so it cannot fail the build.
    const cause = found === undefined ? "there is no such file" : "that file is not compiled";
    const hint =
      suggest(paths.candidates(from.at.file, path)[0] ?? path, symbols.byPath.keys()) ??
      "Give the path of a compiled Markdown file.";
    return problem(anchor ? "error" : "warning", "graph/unresolved-path", `"${text}" is no atom: ${cause}.`, hint);
  }
  if (anchor === undefined) return { id: ownNode(file).id };
  const anchors = symbols.anchorsOf(file.unit, from.file);
  const lines = anchors.get(anchor) ?? anchors.get(anchor.toLowerCase());
  if (lines) return { id: nodeAtAnchor(file, lines).id };
  const hint = suggest(anchor, anchors.keys()) ?? "Name a heading's slug or a marker.";
  return problem("error", "graph/unresolved-path", `${file.unit.path} has no anchor "${anchor}".`, hint);
}

function resolveName(text: string, from: AtomNode, { symbols, imports }: ReferenceScope, suggest: Suggest): Resolution {
  const [, plugin, name = text] = symbols.skills.has(foldCase(text)) ? [] : (/^([^:\s]+):(\S+)$/.exec(text) ?? []);
  const scope = plugin ? toScope(plugin) : scopeFor(from.file.place, symbols.packName);
  const entries = symbols.skills.get(foldCase(name)) ?? [];
  const own = entries.filter((entry) => entry.scope === scope);
  const sibling =
    symbols.atom(`${scope}/${name}`, from.file) ??
    (plugin ? undefined : symbols.atom(`${scopeOf(from.id)}/${name}`, from.file));
  if (own.length === 0 && sibling) return { id: sibling.id };
  const isForeignPlugin = plugin !== undefined && (symbols.scopes.has(scope) || imports.scopes.has(scope));
  const local = [...new Set((own.length > 0 || isForeignPlugin ? own : entries).map(({ file }) => ownNode(file).id))];
  const installed = (imports.skills.get(foldCase(name)) ?? []).filter(
    (id) => !isForeignPlugin || scopeOf(id) === scope,
  );
  // Installing a pack never changes what a name already meant.
  const ids = local.length > 0 || (symbols.drafts.has(foldCase(name)) && !isForeignPlugin) ? local : installed;
  if (ids.length === 1) return { id: ids[0] };
  if (ids.length > 1) {
    return problem(
      "error",
      "graph/ambiguous-name",
      `"${text}" could mean ${listWords(ids, "or")}.`,
      "Write the id of the one that you mean.",
    );
  }
  if (symbols.drafts.has(foldCase(name))) {
    return problem(
      "warning",
      "graph/draft-skill",
      `The skill "${text}" is a draft, so the reference is dropped.`,
      "Remove `draft: true` or `metadata.internal` from it once it is ready.",
    );
  }
  const hint = suggest(name, symbols.skills.keys(), imports.skills.keys()) ?? "Add the skill, or remove the reference.";
  return problem("warning", "graph/missing-skill", `No skill is called "${text}", so the reference is dropped.`, hint);
}
