import type { Atom, Level } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { formatNumber, plural } from "@skillpress/model/text";
import { type Graph, holdsUnder } from "./graph.ts";
import { cost, fit, isWhole, type Load } from "./loads.ts";
import { NO_ROOM, Selection } from "./selection.ts";

interface Hit {
  atom: Atom;
  score: number;
}

interface Wanted {
  atoms: readonly Atom[];
  pinned?: readonly Atom[];
  /** Best first. */
  hits: readonly Hit[];
  level?: Level | undefined;
  budget: number;
  /** Whether the budget comes on top of what the pinned atoms take. */
  budgetIsExtra?: boolean;
  intent: Record<string, string>;
}

/** A further hit needs this share of the best score: unspent tokens are worth more than a weak match. */
const NEAR = 0.75;
/** The share for the sections that stand in for a best hit that is too long. */
const NEAR_PART = 0.3;
const MAX_HITS = 8;

const MATCHES = "matches the query";
const LOWERED = "; lowered to fit the budget";

/** Chooses atoms and their levels. It reads no file. */
export function select(graph: Graph, wanted: Wanted): Selection {
  const { atoms, pinned = [], hits, level, intent } = wanted;
  const selection = new Selection(graph, wanted.budget, level === "summary" ? level : "core", holdsUnder(intent));
  const baseline = new Set(pinned);
  const seeds = [
    ...pinned.map((atom): Load => ({ ...direct(atom, level ?? "full", "pinned"), pinned: true })),
    ...atoms.filter((atom) => !baseline.has(atom)).map((atom) => direct(atom, level ?? "full", "asked for")),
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
  addEnhancements(selection, lowered);
  return selection;
}

function direct(atom: Atom, level: Level, reason = MATCHES): Load {
  return { atom, level, reason, distance: 0 };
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

function near(hits: readonly Hit[], share: number): Hit[] {
  return hits.filter(({ score }) => score >= share * (hits[0]?.score ?? 0));
}

/** Loads the best hit that can load at all. Returns whether what it needs had to be lowered. */
function addBestHit(selection: Selection, hits: readonly Hit[], named: Level | undefined): boolean {
  const budget = selection.budget - cost([...selection.loads.values()]);
  const hasBaseline = selection.loads.size > 0;
  const parts = partsOf(hits[0]?.atom, hits);
  let shortfall: SkillpressError | undefined;
  for (const { atom } of new Set([...hits.slice(0, 1), ...(named ? parts : []), ...near(hits, NEAR)])) {
    if (selection.isPinned(atom)) return false;
    let closure = selection.closure([direct(atom, named ?? "full")]);
    if (closure instanceof SkillpressError) {
      selection.refuse(atom, closure);
      continue;
    }
    let fitted = fit(closure, budget, false);
    const tooLong = fitted.tokens > budget && !named;
    if (tooLong) {
      closure = closure.map(madeRoom);
      fitted = fit(closure, budget, true);
    }
    if (fitted.tokens > budget) {
      shortfall ??= insufficientBudget(atom.id, fitted.tokens, budget, named);
      selection.excluded.set(atom.id, NO_ROOM);
      continue;
    }
    if (shortfall && !hasBaseline) selection.warnings.push(shortfall.message);
    if (tooLong) {
      selection.warnings.push(`${atom.id} takes ${plural(atom.tokens.full, "token")} in full, and was lowered to fit.`);
    }
    const lowered = addFitted(selection, closure, fitted.loads);
    if (tooLong && !lowered) {
      const unpinned = partsOf(atom, hits).filter((part) => !selection.isPinned(part.atom));
      for (const part of unpinned.slice(0, MAX_HITS)) selection.offer(direct(part.atom, "full"));
    }
    return lowered;
  }
  if (shortfall && !hasBaseline) throw shortfall;
  if (shortfall) selection.warnings.push("The pinned baseline leaves no room for what matches the query.");
  return false;
}

/** With the best hit cut to its core, the room is better spent on other matches than on far dependencies. */
function madeRoom(load: Load): Load {
  const level = load.distance === 0 ? "core" : load.distance === 1 ? load.level : "summary";
  return level === load.level ? load : { ...load, level, reason: load.reason + LOWERED };
}

function partsOf(file: Atom | undefined, hits: readonly Hit[]): Hit[] {
  return near(hits, NEAR_PART).filter(({ atom }) => atom.role === "section" && atom.parent === file?.id);
}

function addFurtherHits(selection: Selection, hits: readonly Hit[], named: Level | undefined, noRoom: boolean): void {
  for (const { atom } of near(hits, NEAR).slice(0, MAX_HITS)) {
    const chosen = [...selection.loads.values()].flatMap((load) => (load.distance === 0 ? load.atom : []));
    // A section that matched better says which part of its file is wanted.
    if (chosen.some(({ id, role, parent }) => id === atom.id || (role === "section" && parent === atom.id))) continue;
    // Plugins often ship their own slightly edited copy of one agent or skill.
    const twin = chosen.find(({ name, description }) => name === atom.name && description === atom.description);
    if (twin) selection.excluded.set(atom.id, `has the same name and description as ${twin.id}`);
    else if (noRoom) {
      if (!selection.excluded.has(atom.id)) selection.excluded.set(atom.id, NO_ROOM);
    } else if (!selection.offer(direct(atom, named ?? "full")) && !named) {
      selection.offer(direct(atom, "core", MATCHES + LOWERED));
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

function insufficientBudget(what: string, needed: number, budget: number, named: Level | undefined): SkillpressError {
  const message = `${what} needs ${plural(needed, "token")}, and the budget is ${formatNumber(budget)}.`;
  return new SkillpressError("insufficient-budget", message, {
    hint: `Raise the budget to ${needed}${named && named !== "summary" ? ", or name no level so that it can be lowered" : ""}.`,
    details: { needed_tokens: needed, budget },
  });
}
