import type { Atom, Level } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { formatNumber, plural } from "@skillpress/model/text";
import { type Graph, holdsUnder } from "./graph.ts";
import { cost, fit, isWhole, type Load } from "./loads.ts";
import { NO_ROOM, Selection } from "./selection.ts";

export interface WantedHit {
  atom: Atom;
  /** Loads beside a better hit, if there is room. Any other loads only in place of those that cannot. */
  joins: boolean;
}

interface Wanted {
  atoms: readonly Atom[];
  pinned?: readonly Atom[];
  /** Best first. */
  hits: readonly WantedHit[];
  level?: Level | undefined;
  budget: number;
  /** Whether the budget comes on top of what the pinned atoms take. */
  budgetIsExtra?: boolean;
  intent: Record<string, string>;
}

/** The most of the budget that a hit takes in full while another waits, and that its needs take while it is cut. */
const FIRST_OF_TWO = 0.6;
const NEEDS_SHARE = 0.2;

const MATCHES = "matches the query";
const LOWERED = "; lowered to fit the budget";

/** Chooses atoms and their levels. It reads no file. */
export function select(graph: Graph, wanted: Wanted): Selection {
  const { atoms, pinned = [], hits, level, intent } = wanted;
  const selection = new Selection(graph, wanted.budget, level === "summary" ? level : "core", holdsUnder(intent));
  const pinnedAtoms = new Set(pinned);
  const seeds = [
    ...pinned.map((atom): Load => ({ ...direct(atom, level ?? "full", "pinned"), pinned: true })),
    ...atoms.filter((atom) => !pinnedAtoms.has(atom)).map((atom) => direct(atom, level ?? "full", "asked for")),
  ];
  const closure = selection.closure(seeds);
  if (closure instanceof SkillpressError) throw closure;
  if (wanted.budgetIsExtra) selection.budget += cost(closure);
  const { budget } = selection;
  const { loads, tokens } = fit(closure, budget, !level);
  const what = atoms.length > 0 ? "What was asked for" : "The pinned baseline";
  if (tokens > budget) throw insufficientBudget(what, tokens, budget, atoms.length > 0 ? level : undefined);

  let lowered = addFitted(selection, closure, loads);
  if (atoms.length === 0 && !lowered) lowered = addBestHit(selection, hits, level);
  addFurtherHits(selection, hits, level, lowered);
  const isCut = [...selection.loads.values()].some((load) => isMatch(load) && load.reason.endsWith(LOWERED));
  addEnhancements(selection, lowered || isCut);
  return selection;
}

export function direct(atom: Atom, level: Level, reason = MATCHES): Load {
  return { atom, level, reason, distance: 0 };
}

export function isMatch({ reason }: Load): boolean {
  return reason.startsWith(MATCHES);
}

export function lowerToCore(load: Load): void {
  if (load.level === "full") Object.assign(load, { level: "core", reason: load.reason + LOWERED });
}

/** Whether any level had to be lowered. */
function addFitted(selection: Selection, wanted: readonly Load[], fitted: readonly Load[]): boolean {
  selection.add(fitted);
  for (const [index, load] of fitted.entries()) {
    // A short atom loses nothing at core.
    if (wanted[index]?.level === "full" && isWhole(load.atom, load.level)) load.level = "full";
  }
  const lowered = fitted.filter((load, index) => load.level !== wanted[index]?.level);
  for (const load of lowered) if (!load.reason.endsWith(LOWERED)) load.reason += LOWERED;
  if (lowered.length > 0) selection.warnings.push(`Lowered ${plural(lowered.length, "atom")} to fit the budget.`);
  return lowered.length > 0;
}

/** Loads the best hit that can load at all. Returns whether there is no room for more. */
function addBestHit(selection: Selection, hits: readonly WantedHit[], named: Level | undefined): boolean {
  const budget = selection.budget - cost([...selection.loads.values()]);
  const hasPinned = selection.loads.size > 0;
  const isShared = hits.some(({ atom, joins }, rank) => rank > 0 && joins && atom.role !== "atom" && !atom.parent);
  let shortfall: SkillpressError | undefined;
  for (const { atom } of hits) {
    if (selection.isPinned(atom)) return false;
    const closure = selection.closure([direct(atom, named ?? "full")]);
    if (closure instanceof SkillpressError) {
      selection.refuse(atom, closure);
      continue;
    }
    const room = isShared && !named ? FIRST_OF_TWO * budget : budget;
    let fitted = fit(closure, room, false);
    const isCut = fitted.tokens > room && !named;
    if (isCut) {
      lowerToCore(closure[0] as Load);
      // The budget is for the match's own passages, and not for the cores of all that it needs.
      const lean = fit(closure, Math.min(budget, atom.tokens.core + NEEDS_SHARE * budget), false);
      fitted = fit(lean.loads, budget, true);
    }
    if (fitted.tokens > budget) {
      shortfall ??= insufficientBudget(atom.id, fitted.tokens, budget, named);
      selection.excluded.set(atom.id, NO_ROOM);
      continue;
    }
    if (shortfall && !hasPinned) selection.warnings.push(shortfall.message);
    if (isCut) selection.warnings.push(tooLong(atom));
    return addFitted(selection, closure, fitted.loads) && !isCut && !isShared;
  }
  if (shortfall && !hasPinned) throw shortfall;
  if (shortfall) selection.warnings.push("The pinned baseline leaves no room for what matches the query.");
  return false;
}

function addFurtherHits(
  selection: Selection,
  hits: readonly WantedHit[],
  named: Level | undefined,
  noRoom: boolean,
): void {
  for (const { atom, joins } of hits) {
    const chosen = [...selection.loads.values()].flatMap((load) => (load.distance === 0 ? load.atom : []));
    // A section that matched better says which part of its file is wanted.
    if (chosen.some(({ id, role, parent }) => id === atom.id || (role === "section" && parent === atom.id))) continue;
    // Plugins often ship their own slightly edited copy of one agent or skill.
    const twin = chosen.find(({ name, description }) => name === atom.name && description === atom.description);
    if (twin) selection.excluded.set(atom.id, `has the same name and description as ${twin.id}`);
    else if (!joins) continue;
    else if (noRoom) {
      if (!selection.excluded.has(atom.id)) selection.excluded.set(atom.id, NO_ROOM);
    } else if (!selection.offer(direct(atom, named ?? "full")) && !named) {
      if (selection.offer(direct(atom, "core", MATCHES + LOWERED))) selection.warnings.push(tooLong(atom));
    }
  }
}

/** One step only: what an optional atom could use in turn is too far from the task. */
function addEnhancements(selection: Selection, noRoom: boolean): void {
  for (const { atom, distance } of [...selection.loads.values()]) {
    for (const { type, target } of atom.edges) {
      if (type !== "enhances" || selection.loads.has(target) || selection.excluded.has(target)) continue;
      const optional = selection.graph.atom(target);
      const reason = `optional with ${atom.id}`;
      if (!optional) selection.excluded.set(target, `${reason}, but ${selection.graph.absence(target).cause}`);
      else if (noRoom) selection.excluded.set(target, NO_ROOM);
      else selection.offer({ atom: optional, level: selection.support, reason, distance: distance + 1 });
    }
  }
}

function tooLong({ id, tokens }: Atom): string {
  return `${id} takes ${plural(tokens.full, "token")} in full, and was lowered to fit.`;
}

function insufficientBudget(what: string, needed: number, budget: number, named: Level | undefined): SkillpressError {
  const message = `${what} needs ${plural(needed, "token")}, and the budget is ${formatNumber(budget)}.`;
  return new SkillpressError("insufficient-budget", message, {
    hint: `Raise the budget to ${needed}${named && named !== "summary" ? ", or name no level so that it can be lowered" : ""}.`,
    details: { needed_tokens: needed, budget },
  });
}
