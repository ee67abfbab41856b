import { uniqueBy } from "@skillpress/model/collections";
import { diagnostic } from "@skillpress/model/diagnostic";
import { listWords, oneLine } from "@skillpress/model/text";
import type { Fault } from "./fault.ts";
import { type Ban, placeOf, type Step } from "./need-graph.ts";
import type { Chain, Clash } from "./trace-clash.ts";

const RULES: Record<Ban["via"], string> = {
  "must-avoid": "contract/must-avoid",
  conflicts: "contract/conflict",
  contradicts: "contract/contradiction",
};

const PHRASES: Record<(Step | Ban)["via"], string> = {
  requires: "requires",
  "must-include": "must include",
  member: "has the member",
  "part-of": "is part of",
  condition: "must include",
  "must-avoid": "must avoid",
  conflicts: "conflicts with",
  contradicts: "contradicts",
};

const MAX_SHOWN_STEPS = 12;

export function describeClash(clash: Clash): Fault {
  const { root, conditions, ban, toBanner, toBanned } = clash;
  const chains = [toBanner, toBanned].filter(({ steps }) => steps.length > 0);
  const steps = uniqueBy(chains.flatMap(shownSteps), (step) => step);
  const links = [...steps, ban];
  // The root's own line is the one to mend: its ban if it has one, else what brings in the banned atom.
  const culprit = ban.from === root ? ban : (toBanned.steps[0] ?? toBanner.steps[0] ?? ban);
  const related = links
    .filter((link) => link !== culprit)
    .map((link) => ({ ...placeOf(link), message: sentence(link) }));

  const opening = conditions.length > 0 ? `When ${listWords(conditions.map(quoted), "and")}, loading` : "Loading";
  const ways = chains.length > 0 ? `: ${chains.map((chain) => pathOf(root.id, chain)).join(", and ")}` : "";
  const needsTwo = conditions.length > 1;
  const finding = {
    rule: RULES[ban.via],
    message: `${opening} ${root.id} ${outcome(clash)}${ways}.`,
    hint: needsTwo
      ? "A request with both intents cannot be met. If they are alternatives, make them two values of one key."
      : `Remove ${chains.length > 0 ? `a step of ${chains.length > 1 ? "either" : "that"} chain, or ` : ""}the "${ban.via}" of ${ban.from.id}.`,
    ...(related.length > 0 && { related }),
  };
  return { diagnostic: diagnostic(needsTwo ? "warning" : "error", placeOf(culprit), finding), ids: [root.id] };
}

function outcome({ root, ban: { from, to, via } }: Clash): string {
  if (from === to)
    return `${from === root ? "is impossible, as it" : `loads ${from.id}, which`} ${PHRASES[via]} itself`;
  if (from === root) return `loads ${to.id}, which it ${PHRASES[via]}`;
  if (to === root) return `loads ${from.id}, which ${PHRASES[via]} it`;
  return `loads both ${from.id} and ${to.id}, but the first ${PHRASES[via]} the second`;
}

function quoted(condition: string): string {
  return `"${oneLine(condition)}"`;
}

function sentence(link: Step | Ban): string {
  const condition = "when" in link && link.when !== undefined ? ` when ${quoted(link.when)}` : "";
  return `${link.from.id} ${PHRASES[link.via]} ${link.to.id}${condition}`;
}

function shownSteps({ steps }: Chain): Step[] {
  return steps.slice(0, MAX_SHOWN_STEPS);
}

function pathOf(start: string, chain: Chain): string {
  const ids = [start, ...shownSteps(chain).map(({ to }) => to.id)];
  return [...ids, ...(ids.at(-1) === chain.end.id ? [] : ["...", chain.end.id])].join(" -> ");
}
