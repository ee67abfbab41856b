import type { Atom } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";
import { oneLine } from "@skillpress/model/text";
import type { BuildSet } from "../build-set.ts";
import type { RankedPassage } from "../passages/rank.ts";
import { isWhole } from "./loads.ts";
import type { Match } from "./matches.ts";
import type { Selection } from "./selection.ts";

/** Something that did not load, and that the task may need. */
export interface MoreEntry {
  id: string;
  summary: string;
  /** Of its full text. */
  tokens: number;
}

const MAX_MORE = 12;
/** How fast another skill's chance falls with its score: at four fifths of the best, to a quarter. */
const FALL = 7;
/** A skill that scores under this share of the best is no runner-up. */
const LEAST_SHARE = 0.33;
/** A less likely entry is not worth its line. */
const LEAST_CHANCE = 0.03;
/** A section is named in place of its file where it has this share of the file's chance. */
const MOST_OF_FILE = 0.8;
/** In tokens. A longer file is named only after its best sections. */
const LONG_FILE = 6000;

interface Option {
  atom: Atom;
  chance: number;
}

/** The atoms that are likeliest to hold what the text lacks: the rest of the loaded skills, and the runners-up. */
export function rankMore(
  selection: Selection,
  matches: readonly Match[],
  unloaded: Map<Match, RankedPassage[]>,
  named: { required: readonly Atom[]; cut: readonly Atom[] },
): Atom[] {
  const top = matches[0]?.score ?? 0;
  const options = matches.flatMap((match) => {
    const passages = unloaded.get(match);
    const weight = passages || match.subject ? 1 : Math.exp(FALL * (match.score / top - 1));
    const parts = passages ? restOfSkill(passages) : otherSkill(match);
    return parts.map(({ atom, chance }) => ({ atom, chance: chance * weight }));
  });
  const canBeAdded = (atom: Atom): boolean => {
    const load = selection.loads.get(atom.id);
    if (load) return !isWhole(atom, load.level);
    return Array.isArray(selection.closure([{ atom, level: "full", reason: "", distance: 0 }]));
  };
  const ranked = options
    .filter(({ atom }) => canBeAdded(atom))
    .sort((a, b) => b.chance - a.chance)
    .flatMap(({ atom, chance }, rank) => (rank === 0 || chance >= LEAST_CHANCE ? atom : []));
  // However short the list has to be, it says which skills came next.
  const runnersUp = matches.filter(
    ({ atom, score }) => !selection.loads.has(atom.id) && score >= LEAST_SHARE * top && canBeAdded(atom),
  );
  const [second, third] = runnersUp.map(({ atom }) => atom);
  const required = named.required.filter((atom) => !selection.loads.has(atom.id) && canBeAdded(atom));
  const ordered = [
    ...[
      ranked.slice(0, 2),
      second ?? [],
      required.slice(0, 2),
      ranked.slice(2, 5),
      third ?? [],
      ranked.slice(5),
    ].flat(),
    ...required,
    ...named.cut.filter(canBeAdded),
  ];
  return [...new Set(ordered)].slice(0, MAX_MORE);
}

function restOfSkill(passages: readonly RankedPassage[]): Option[] {
  return [...groupBy(passages, ({ file }) => file.atom)].flatMap(([file, inFile]) => {
    let left = sum(inFile, ({ chance }) => chance);
    const sections = [...groupBy(inFile, ({ atom }) => atom)]
      .map(([atom, parts]) => ({ atom, chance: sum(parts, ({ chance }) => chance) }))
      .filter(({ atom }) => atom !== file)
      .sort((a, b) => b.chance - a.chance);
    const named =
      file.tokens.full > LONG_FILE
        ? sections.slice(0, 3)
        : sections.filter(({ chance }) => chance >= MOST_OF_FILE * left);
    left -= sum(named, ({ chance }) => chance);
    return left > 1e-9 ? [...named, { atom: file, chance: left }] : named;
  });
}

/** A skill that was found by a reference is listed with that part of it. */
function otherSkill({ atom, hits }: Match): Option[] {
  const own = hits.find((hit) => hit.atom === atom)?.score ?? 0;
  const part = hits.find((hit) => hit.atom.source.path !== atom.source.path);
  const share = part ? part.score ** 3 / (part.score ** 3 + own ** 3) : 0;
  return [{ atom, chance: 1 - 0.6 * share }, ...(part ? [{ atom: part.atom, chance: 0.6 * share }] : [])];
}

export function toMoreEntry(build: BuildSet, { id, tokens, projection }: Atom): MoreEntry {
  return { id, summary: oneLine(build.read(projection.summary).toString()), tokens: tokens.full };
}
