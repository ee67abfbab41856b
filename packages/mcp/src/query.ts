import type { Atom, Level } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { oncePerSentence, type SourcedEdge, withoutRepeats } from "@skillpress/model/edges";
import { SkillpressError } from "@skillpress/model/error";
import type { Kind } from "@skillpress/model/kinds";
import { type Address, addressOf, type BuildSet } from "@skillpress/runtime/build-set";
import { intentOf } from "@skillpress/runtime/hooks/intent";
import { type Graph, graphOf, holdsUnder } from "@skillpress/runtime/resolve/graph";
import { Selection } from "@skillpress/runtime/resolve/selection";
import { search } from "@skillpress/runtime/search/search";
import { findTarget } from "@skillpress/runtime/targets";
import { absolute } from "./absolute.ts";

export const SCOPES = ["atoms", "related", "show"] as const;

interface Query {
  scope: (typeof SCOPES)[number];
  query?: string | undefined;
  id?: string | undefined;
  kind?: Kind | undefined;
  level: Level;
  limit: number;
  intent?: Record<string, string> | undefined;
}

interface Result extends Pick<Atom, "id" | "kind" | "description">, Address {
  tokens: number;
  level: Level;
  reason: string;
}

interface Answer {
  results: Result[];
  total_index_tokens: number;
  excluded: { id: string; reason: string }[];
  warnings: string[];
}

interface Candidates {
  /** Best first. */
  found: { id: string; reason: string }[];
  warnings: string[];
}

/** Each match followed by what it needs. The first always comes whole; a later one only if all of it fits the limit. */
export function answerQuery(build: BuildSet, request: Query): Answer {
  const { level, limit } = request;
  const intent = intentOf(build.hooks, request.query, request.intent);
  const graph = graphOf(build);
  const support = level === "summary" ? level : "core";
  const selection = new Selection(graph, Number.POSITIVE_INFINITY, support, holdsUnder(intent));
  const { found, warnings } =
    request.scope === "atoms" ? matches(build, { ...request, intent }) : around(build, graph, request);

  const excluded: Answer["excluded"] = [];
  for (const { id, reason } of found) {
    const atom = graph.atom(id);
    if (!atom) continue;
    const closure = selection.closure([{ atom, level, reason, distance: 0 }]);
    if (closure instanceof SkillpressError) {
      if (request.scope === "show") throw closure;
      excluded.push({ id, reason: closure.message });
      continue;
    }
    const { size } = selection.loads;
    const added = closure.filter((load) => !selection.loads.has(load.atom.id));
    if (size === 0 || size + added.length <= limit) selection.add(closure);
    else if (size < limit) excluded.push({ id, reason: "it does not fit the limit with all that it needs" });
  }

  const loads = [...selection.loads.values()];
  const deprecated = loads.flatMap(({ atom }) => (atom.status === "deprecated" ? `${atom.id} is deprecated.` : []));
  return {
    results: loads.map(({ atom, level, reason }) => toResult(build, atom, level, reason)),
    total_index_tokens: build.atoms.totals().tokens,
    excluded: excluded.filter(({ id }) => !selection.loads.has(id)),
    warnings: [...new Set([...build.warnings, ...warnings, ...selection.warnings, ...deprecated])],
  };
}

function matches(build: BuildSet, { query, kind, limit, intent }: Query): Candidates {
  if (!query?.trim()) {
    if (!kind) throw usage('The scope "atoms" needs `query`: a few words, or a whole task. Or give `kind` to list it.');
    const listed = build.manifest.atoms.filter((atom) => atom.kind === kind);
    return { found: listed.map(({ id }) => ({ id, reason: `is a ${kind}` })), warnings: [] };
  }
  const { results, warnings } = search(build, query, { limit, ...(kind && { kind }) }, intent);
  return {
    found: results.map(({ id }) => ({ id, reason: "matches the query" })),
    warnings: results.length > 0 ? warnings : [...warnings, "Nothing matches the query. Try other words."],
  };
}

/** The atom itself, or its neighbours. */
function around(build: BuildSet, graph: Graph, { scope, id, kind }: Query): Candidates {
  if (!id?.trim()) throw usage(`The scope "${scope}" needs \`id\`. Find one with the scope "atoms".`);
  const { atom } = findTarget(build, id);
  if (!atom) throw usage(`${id} is a heading, not an atom. Read it with prime_read, or leave out the anchor.`);
  if (scope === "show") return { found: [{ id: atom.id, reason: "asked for" }], warnings: [] };

  const { atoms } = build.manifest;
  const edge = (from: string, verb: string, to: string): string => `${from} ${verb} ${to}`;
  const reasonFor = ({ source, type, label, target, evidence }: SourcedEdge): string =>
    edge(source, label ?? type, target) + (evidence ? `: "${evidence.text}" (${evidence.file}:${evidence.line})` : "");
  const outgoing = withoutRepeats(atom.edges.map((own) => ({ source: atom.id, ...own })));
  const incoming = withoutRepeats(
    atoms.flatMap(({ id, edges }) => edges.flatMap((own) => (own.target === atom.id ? { source: id, ...own } : []))),
  );
  const neighbours = [
    ...outgoing.map((one) => ({ id: one.target, reason: reasonFor(one) })),
    ...graph
      .needs(atom)
      .filter(({ when }) => when === undefined)
      .map(({ via, target }) => ({ id: target, reason: edge(atom.id, via, target) })),
    ...oncePerSentence(incoming, (id) => graph.atom(id)?.parent).map((one) => ({
      id: one.source,
      reason: reasonFor(one),
    })),
    ...build.atoms.partsOf(atom.id).map(({ id }) => ({ id, reason: edge(id, "part-of", atom.id) })),
  ];
  const clashes = graph.clashes(atom.id);
  const barred = new Set(clashes.flatMap(({ via, from, target }) => (via === "contradicts" ? [] : [from, target])));
  const wanted = ({ id }: { id: string }): boolean => !barred.has(id) && (!kind || graph.atom(id)?.kind === kind);
  return {
    found: uniqueBy(neighbours, ({ id }) => id).filter(wanted),
    warnings: clashes.map(({ from, via, target }) => `${edge(from, via, target)}.`),
  };
}

function toResult(build: BuildSet, atom: Atom, level: Level, reason: string): Result {
  const { id, kind, description, tokens, projection } = atom;
  const address = absolute(build, addressOf(build, id, projection[level]));
  return { id, kind, description, tokens: tokens[level], level, ...address, reason };
}

function usage(message: string): SkillpressError {
  return new SkillpressError("usage", message, { exitCode: 2 });
}
