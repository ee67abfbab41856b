import { type Atom, LEVELS, type Level } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { listWords } from "@skillpress/model/text";
import { addressOf, type BuildSet } from "../build-set.ts";
import { intentOf } from "../hooks/intent.ts";
import { atomsInFile, findTarget, type Target } from "../targets.ts";
import { BUDGETS, type Budget } from "./budgets.ts";
import { choose } from "./choose.ts";
import { fill } from "./fill.ts";
import { type Graph, graphOf } from "./graph.ts";
import { NO_QUERY } from "./matches.ts";
import { loadPinnedAtoms } from "./pinned-atoms.ts";
import { findRequirements } from "./required.ts";
import { type Resolution, toResolution } from "./resolution.ts";

export type { Resolution };

export interface ResolveRequest {
  /** Ids, skills' names, source paths or `path#anchor`. */
  ids?: readonly string[] | undefined;
  query?: string | undefined;
  /** The skill that the query is put to, where the caller has chosen one. */
  within?: string | undefined;
  /** The mandatory baseline: the path of a pinned manifest, or the name of one of the build's pin sets. */
  pins?: string | undefined;
  /** The level of what is asked for or matched. It is never lowered. */
  level?: Level | undefined;
  /** In tokens. By default there is none with ids, and a query has 1,500 on top of any baseline. */
  budget?: Budget | undefined;
  /** Decides which `conditionally-required` clauses hold. */
  intent?: Record<string, string> | undefined;
}

/** A set of atoms that is closed, free of conflicts and within the budget, dependencies first. */
export function resolve(build: BuildSet, request: ResolveRequest): Resolution {
  refuseMalformed(request);
  const { ids = [], query, within, pins, level, budget } = request;
  const intent = intentOf(build.hooks, query, request.intent);
  const graph = graphOf(build);

  const pinned = pins === undefined ? { atoms: [], warnings: [] } : loadPinnedAtoms(build, pins);
  const atoms = findAtoms(build, ids);
  const chosen = within === undefined ? undefined : findFile(build, graph, within);
  const { selection, found } = choose(build, { atoms, pinned, query, within: chosen, level, budget, intent });
  const hasMore = found !== undefined || findRequirements(selection, []).length > 0;
  const resolution = hasMore ? fill(build, selection, found ?? NO_QUERY, level === undefined) : toResolution(selection);
  for (const atom of resolution.atoms) Object.assign(atom, addressOf(build, atom.id, atom.path));
  return build.hooks.some((plugin) => plugin.intent) ? { ...resolution, intent } : resolution;
}

/** A section or some lines stand for their file. */
function findFile(build: BuildSet, graph: Graph, typed: string): Atom {
  const atom = findAtoms(build, [typed])[0] as Atom;
  return (atom.role === "section" && graph.atom(atom.parent as string)) || atom;
}

export function findAtoms(build: BuildSet, typed: readonly string[]): Atom[] {
  return typed.flatMap((text) => atomsOf(build, findTarget(build, text)));
}

/** Lines that are not one atom load as the sections that hold them, or else as their file. */
function atomsOf(build: BuildSet, { atom, slice }: Target): Atom[] {
  if (!slice) return atom ? [atom] : [];
  const [first, last] = slice.lines;
  const inFile = atomsInFile(build.atoms, slice.path);
  const sections = inFile
    .filter(({ role, source }) => role === "section" && source.lines[0] <= last && source.lines[1] >= first)
    .sort((a, b) => a.source.lines[0] - b.source.lines[0]);
  const start = sections.findLastIndex(({ source }) => source.lines[0] <= first);
  return start >= 0 ? sections.slice(start) : inFile.filter(({ role }) => role !== "section");
}

/** The API's callers may have no type checker. */
function refuseMalformed({ ids = [], query, within, pins, level, budget, intent = {} }: ResolveRequest): void {
  const refuse = (message: string): never => {
    throw new SkillpressError("usage", message, { exitCode: 2 });
  };
  const isText = (value: unknown): boolean => typeof value === "string";
  if (!Array.isArray(ids) || !ids.every(isText)) refuse("The ids must be a list of strings.");
  if (query !== undefined && !isText(query)) refuse("The query must be a string.");
  if (within !== undefined && !(isText(within) && within)) refuse("`within` must be a skill's name, id or path.");
  if (within !== undefined && !query?.trim()) refuse("`within` needs a query: the task to load passages for.");
  if (pins !== undefined && !(isText(pins) && pins)) refuse("The pins must be a path, or the name of a pin set.");
  if (ids.length === 0 && !query?.trim() && !pins) refuse("There is nothing to resolve: give ids, a query or pins.");
  if (level !== undefined && !LEVELS.includes(level)) refuse(`The level must be ${listWords(LEVELS, "or")}.`);
  if (budget !== undefined && !(typeof budget === "number" ? budget >= 0 : Object.hasOwn(BUDGETS, budget))) {
    refuse(`The budget must be ${listWords(["a number of tokens", ...Object.keys(BUDGETS)], "or")}.`);
  }
  if (!isRecord(intent) || !Object.values(intent).every(isText)) refuse("The intent must map keys to strings.");
}
