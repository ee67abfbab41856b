import type { Atom } from "@skillpress/model/atom";
import { groupBy, once, sum } from "@skillpress/model/collections";
import { countTokens } from "@skillpress/model/tokens";
import type { BuildSet } from "../build-set.ts";
import { type Candidate, Excerpts } from "../passages/excerpts.ts";
import { rankPassages } from "../passages/rank.ts";
import { openSource } from "../passages/source-file.ts";
import { standingRules } from "../passages/standing-rules.ts";
import { isWhole, type Load } from "./loads.ts";
import type { Match, Matches } from "./matches.ts";
import { type MoreEntry, rankMore, toMoreEntry } from "./more.ts";
import { addRequirements, findRequirements, type Requirement } from "./required.ts";
import { type Resolution, toResolution } from "./resolution.ts";
import { direct, isMatch, lowerToCore } from "./select.ts";
import type { Selection } from "./selection.ts";
import { moreText, resolutionText } from "./text.ts";

/** The share of the budget that is kept for the list of what did not load, and the most that it ever needs. */
const LIST_SHARE = 0.13;
const MAX_LIST_TOKENS = 400;
/** What a list of three entries takes. A skill loads whole rather than leave room for a longer one. */
const SHORT_LIST_TOKENS = 90;
/** The most of the budget that goes to the rules that hold whatever the task. */
const RULES_SHARE = 0.15;
/** A passage with this chance is worth cutting a skill for. */
const LIKELY = 0.025;
/** How much a second subject's passages count against the first's. */
const SECOND_SUBJECT = 0.8;

/** Spends what a selection leaves of its budget inside the skills that matched, and lists what still did not load. */
export function fill(build: BuildSet, selection: Selection, found: Matches, mayCut: boolean): Resolution {
  const { budget } = selection;
  const { confidence, matches } = found;
  const candidates = mayCut ? findCandidates(build, selection, found) : new Map<Match, Candidate[]>();
  const all = [...candidates.values()].flat();
  const excerpts = new Excerpts(selection);
  const draft = (): Resolution => ({ ...toResolution(selection), passages: excerpts.list(), confidence });
  const read = once((path: string) => build.read(path));
  const roomLeft = (): number => budget - countTokens(resolutionText(build, draft(), read));
  const entryOf = once((atom: Atom) => toMoreEntry(build, atom));
  // A file that has passages in the text cannot also load whole.
  const requirements = (): Requirement[] => {
    const passages = excerpts.list();
    const cut = new Set(passages.map(({ atom }) => selection.graph.atom(atom)?.source.path));
    return findRequirements(selection, passages).filter(({ atom }) => !cut.has(atom.source.path));
  };
  const listMore = (room: number): MoreEntry[] => {
    const unloaded = new Map([...candidates].map(([match, own]) => [match, own.filter((one) => excerpts.lacks(one))]));
    const more: MoreEntry[] = [];
    const named = { required: requirements().map(({ atom }) => atom), cut: excerpts.filesWithGaps() };
    for (const atom of rankMore(selection, matches, unloaded, named)) {
      if (countTokens(moreText(selection.graph, [...more, entryOf(atom)])) >= room) break;
      more.push(entryOf(atom));
    }
    return more;
  };

  const listRoom = Math.min(Math.max(LIST_SHARE * budget, SHORT_LIST_TOKENS), MAX_LIST_TOKENS, budget / 3);
  const listTokens = (): number => countTokens(moreText(selection.graph, listMore(listRoom))) + 1;
  if (all.length > 0) {
    cutWhatCrowdsOut(excerpts, all, roomLeft());
    const skills = [...new Set(all.map(({ skill }) => skill))];
    for (const skill of skills) {
      let room = (RULES_SHARE * budget) / skills.length;
      for (const passage of standingRules(skill, read(skill.atom.projection.core).toString())) {
        room -= excerpts.add({ file: skill, skill, passage }, room, 0);
      }
    }
    // A core gives way to its skill's title as soon as the skill has a passage.
    const cores = excerpts.list().length > 0 ? [] : skills.flatMap(({ atom }) => selection.loads.get(atom.id) ?? []);
    const freed = sum(cores, ({ atom, level }) =>
      isWhole(atom, level) ? 0 : atom.tokens[level] - atom.tokens.summary,
    );
    excerpts.fill(all, roomLeft() + freed - listRoom);
    // The first round went by estimates, and could not know how long the list would be.
    const forList = listTokens();
    excerpts.fill(all, roomLeft() - forList);
    while (roomLeft() < forList && excerpts.dropLast());
  }
  const required = requirements();
  if (required.length > 0) addRequirements(selection, required, roomLeft() - listTokens());
  const more = listMore(roomLeft());
  const { passages } = draft();
  const matching = new Set(matches.flatMap(({ hits }) => hits.map(({ atom }) => atom)));
  const inText = new Set(passages.map(({ atom }) => atom));
  const printed = all.filter((one) => matching.has(one.atom) && inText.has(one.atom.id) && !excerpts.lacks(one));
  addWholeAtoms(selection, printed, new Set(more.map(({ id }) => id)));
  return { ...toResolution(selection), passages, more, confidence };
}

/** The passages of the best match that loaded, and of a second subject's. */
function findCandidates(build: BuildSet, selection: Selection, found: Matches): Map<Match, Candidate[]> {
  const loaded = found.matches.filter((match, rank) => {
    const load = selection.loads.get(match.atom.id);
    return load && (rank === 0 || match.subject || isMatch(load));
  });
  const hasMore = ({ atom }: Match): boolean =>
    !/\.prime$/i.test(atom.source.path) &&
    (build.atoms.partsOf(atom.id).length > 0 || !isWhole(atom, (selection.loads.get(atom.id) as Load).level));
  return new Map(
    loaded.filter(hasMore).map((match) => {
      const skill = openSource(build, match.atom);
      const weight = match === loaded[0] ? 1 : SECOND_SUBJECT;
      const terms = match.subject ?? found.terms;
      const ranked = rankPassages(build, selection.graph, match, terms);
      return [match, ranked.map((one) => ({ ...one, skill, terms, chance: one.chance * weight }))];
    }),
  );
}

/** A skill that fits is cut all the same if it leaves no room for the likely passages of its references, or for a list. */
function cutWhatCrowdsOut(excerpts: Excerpts, candidates: readonly Candidate[], room: number): void {
  const best = candidates.reduce((a, b) => (b.chance > a.chance ? b : a));
  const load = excerpts.selection.loads.get(best.skill.atom.id) as Load;
  const likely = candidates.filter(
    ({ file, skill, chance }) => skill === best.skill && file !== skill && chance >= LIKELY,
  );
  const needed = SHORT_LIST_TOKENS + sum(likely, (one) => (one === best ? excerpts.costOf(one) : one.tokens));
  if (room < needed && isMatch(load) && !isWhole(load.atom, "core")) lowerToCore(load);
}

/** A reader that loads by path cannot cut, so it gets the atoms that hold the passages, as whole as they fit. */
function addWholeAtoms(selection: Selection, printed: readonly Candidate[], listed: ReadonlySet<string>): void {
  const holders = [...groupBy(printed, ({ atom }) => atom)]
    .filter(([atom]) => atom.parent !== undefined)
    .map(([atom, held]) => ({ atom, chance: sum(held, ({ chance }) => chance) }))
    .sort((a, b) => b.chance - a.chance);
  for (const level of ["full", "core", "summary"] as const) {
    for (const { atom } of holders) {
      const load = selection.loads.get(atom.id);
      if ((load && (load.level !== "summary" || !isMatch(load))) || (level === "full" && listed.has(atom.id))) continue;
      selection.offer(direct(atom, level));
      selection.excluded.delete(atom.id);
    }
  }
}
