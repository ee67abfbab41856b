import { sum } from "@skillpress/model/collections";
import { kindFields } from "@skillpress/model/kinds";
import { oneLine } from "@skillpress/model/text";
import type { Block } from "../lower/block.ts";
import { headingLabel, isNoise, proseOf } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import { type Constraint, findConstraints } from "./constraints.ts";
import { findEssentials, renderEssentials } from "./essentials.ts";
import { takeLead } from "./lead.ts";
import { renderOutline } from "./outline.ts";
import type { Projectable } from "./projectable.ts";
import { fingerprint } from "./sentences.ts";
import { shorten } from "./shorten.ts";
import { findSteps, type Steps } from "./steps.ts";

/** Shares of the ceiling. */
const TITLE_SHARE = 0.2;
const OUTLINE_SHARE = 0.15;
const LONE_DESCRIPTION_SHARE = 0.4;
const STEPS_SHARE = 0.3;
const RULE_SHARE = 0.3;

/** The core of an atom whose `full` is too long, without its line end. `content` is its blocks without the title. */
export function renderCore(atom: Projectable, content: readonly Block[], budget: Budget): string {
  const share = (fraction: number): Budget => budget.resized(budget.tokens * fraction);
  const after = (...pieces: string[]): Budget =>
    budget.resized(budget.tokens - sum(pieces.filter(Boolean), (piece) => budget.cost(piece)));

  const title = renderTitle(atom, share(TITLE_SHARE));
  const essentials = findEssentials(atom);
  const blocks = withoutDeclared(atom, content);
  const said = fingerprint(atom.description ?? "");
  const constraints = findConstraints(blocks, atom.title).filter(({ text }) => !said.includes(fingerprint(text)));
  const hasSteps = atom.kind === "method" && !essentials.some(({ name }) => name === "steps");
  const steps = hasSteps ? findSteps(blocks, atom.title) : undefined;

  const ruleReserve = Math.min(constraints[0] ? budget.cost(constraints[0].text) + 10 : 0, share(RULE_SHARE).tokens);
  const yields = essentials.length === 1 && (constraints.length > 1 || steps !== undefined);
  const forEssentials = yields ? share(LONE_DESCRIPTION_SHARE) : budget.resized(after(title).tokens - ruleReserve - 8);
  const head = [title, ...renderEssentials(essentials, forEssentials)];

  const everything = takeLead(blocks, after(...head));
  if (everything.taken === blocks.length) return assemble([...head, ...everything.pieces], budget);

  const outlineReserve = share(OUTLINE_SHARE).tokens;
  const less = (room: Budget, tokens: number): Budget => room.resized(room.tokens - tokens);
  const forSteps = less(after(...head), ruleReserve + outlineReserve / 2);
  const stepsText = renderSteps(
    steps,
    constraints.length > 0 ? share(Math.min(STEPS_SHARE, forSteps.tokens / budget.tokens)) : forSteps,
  );
  const forRules = after(...head, stepsText);
  const rules = chooseRules(
    constraints,
    less(forRules, forRules.tokens > ruleReserve + outlineReserve ? outlineReserve : 0),
    share(RULE_SHARE),
  );

  // Leading blocks stop where they would repeat the steps. A rule that they hold is said there instead.
  const firstStep = stepsText && steps?.blocks[0] ? blocks.indexOf(steps.blocks[0]) : blocks.length;
  const forLead = less(after(...head, stepsText, renderRules(rules, constraints.length)), outlineReserve);
  const lead = takeLead(blocks.slice(0, firstStep), forLead, (block) =>
    sum(rules, (rule) => (rule.block === block ? budget.cost(rule.text) : 0)),
  );
  const shown = new Set(blocks.slice(0, lead.taken));
  const isElsewhere = ({ block }: Constraint): boolean => !shown.has(block);
  const rulesText = renderRules(rules.filter(isElsewhere), constraints.filter(isElsewhere).length);

  const stepBlocks = new Set(stepsText ? steps?.blocks : []);
  const rest = blocks.slice(lead.taken).filter((block) => !stepBlocks.has(block));
  const body = [...head, ...lead.pieces, stepsText, rulesText];
  return assemble([...body, renderOutline(rest, after(...body))], budget);
}

function renderTitle({ title, parentTitle }: Projectable, budget: Budget): string {
  const own = `# ${oneLine(title)}`;
  const placed = parentTitle && parentTitle !== title ? `${own} (${oneLine(parentTitle)})` : own;
  return budget.fits(placed) ? placed : shorten(own, budget).text;
}

/** Drops noise, a paragraph that repeats the description, and sections that core gives as key fields. */
function withoutDeclared(atom: Projectable, content: readonly Block[]): Block[] {
  const keys = kindFields(atom.kind);
  const inBody = new Set(atom.fields.filter((f) => f.inBody && keys.includes(f.name)).map((f) => fingerprint(f.name)));
  const description = fingerprint(atom.description ?? "");
  let fieldDepth = 0;
  return content.filter((block, index) => {
    if (block.type === "heading" && inBody.size > 0 && (fieldDepth === 0 || block.depth <= fieldDepth)) {
      fieldDepth = inBody.has(fingerprint(headingLabel(block.prose))) ? block.depth : 0;
    }
    if (fieldDepth > 0 || isNoise(block)) return false;
    return index > 2 || block.type !== "paragraph" || !description.includes(fingerprint(proseOf(block)));
  });
}

function renderSteps(steps: Steps | undefined, budget: Budget): string {
  const names = steps?.names ?? [];
  const listed = budget.longest(Math.min(names.length, budget.tokens), (size) => {
    const lines = names.slice(0, size).map((name, index) => `${index + 1}. ${name}`);
    return [size < names.length ? `Steps (${size} of ${names.length}):` : "Steps:", ...lines].join("\n");
  });
  return listed && listed.size > 1 ? listed.text : "";
}

/** Past this many that do not fit, the rest are weaker and unlikely to. */
const MISSES_ALLOWED = 4;
const RULES_LABEL_TOKENS = 9;

function chooseRules(constraints: readonly Constraint[], budget: Budget, perRule: Budget): Constraint[] {
  const chosen: Constraint[] = [];
  let room = budget.tokens - RULES_LABEL_TOKENS;
  let misses = 0;
  for (const constraint of constraints) {
    if (room < 5 || misses === MISSES_ALLOWED) break;
    const limit = budget.resized(Math.min(room, perRule.tokens));
    const text = `- ${constraint.text}`;
    // A rule goes in whole or not at all: half of one may have lost its exception.
    if (limit.fits(text)) {
      chosen.push({ ...constraint, text });
      room -= limit.cost(text);
    } else misses++;
  }
  return chosen;
}

function renderRules(rules: readonly Constraint[], total: number): string {
  if (rules.length === 0) return "";
  const label = total > rules.length ? `Rules (${total - rules.length} more in full):` : "Rules:";
  return [label, ...rules.map((rule) => rule.text)].join("\n");
}

/** Pieces were priced one by one, which can be a token out where they meet. This makes the ceiling exact. */
function assemble(allPieces: readonly string[], budget: Budget): string {
  const pieces = allPieces.filter(Boolean);
  while (pieces.length > 1 && !budget.fits(pieces.join("\n\n"))) pieces.pop();
  return pieces.join("\n\n");
}
