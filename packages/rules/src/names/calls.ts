import {
  type Callable,
  findSwitchedOff,
  Places,
  quote,
  readMeaning,
  readSpelling,
  type Spelling,
  sentenceAt,
  type TextPlace,
} from "@skillpress/compiler/mentions";
import type { Position } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { matchesOf } from "@skillpress/model/text";
import { isConditionalOnInstall } from "./optional.ts";

/** A word that is written so that it can only be the name of a skill, an agent or a command. */
export interface Call extends Spelling {
  name: string;
  at: Position;
  sentence: string;
  isRequired: boolean;
}

const NAME = /(?<=[`"'*/:]|type[:=] ?)[a-z][a-z\d]*(?:-[a-z\d]+)*(?![\w*<{$-]|[./:][\w<{*$])/g;
const PLACEHOLDER =
  /^(?:my|your|some|other|another|example|sample|new|old)(?:-|$)|(?:^|-)(?:name|foo|bar|baz|xxx|xyz|[abnxy])$|^(?:skill|agent|command|plugin|type)s?(?:-\d)?$/;
const EXAMPLE =
  /\b(?:e\.g\.|for (?:example|instance)|examples?\b|such as|like\b|say\b|suppose|imagine|hypothetical)|[❌✅]|例如|比如|示例|например/i;
const EXAMPLE_HEADING = /\b(?:examples?|samples?|templates?|bad|good|wrong)\b|示例|пример/i;
/** It speaks of what is gone, is still to come or is another product's. */
const NOT_HERE =
  /\b(?:no longer|former(?:ly)?|previous(?:ly)?|legacy|old|renamed|removed|retired|deprecated|replace[sd]|supersede[sd]|absorb(?:s|ed)|merged|future|planned|proposed|there is no|not exist|built-?in|bundled|native|external|third-party|upstream|official|(?:adapted|derived|ported) from)\b|\b(?:no|not a|new|create an?) \W{0,2}$|内置|已废弃|встроенн|устарев/i;
const STARTS = /(?:\b(?:(?:re-?)?run(?:ning)?|invok(?:e|ing))|运行|执行|запусти\p{L}*) `\/$/iu;
const ROLE_FOLLOWS = /^` ?(?:slash[ -])?(?:command|skill)\b|^` ?(?:命令|技能)/;
const BUILT_IN = new Set<string>(Object.values(HOSTS).flatMap((host) => ("builtIn" in host ? host.builtIn : [])));

/**
 * The names that a text tells an agent to call on, and that `exists` does not know. What a host brings with it, a
 * placeholder, an example, and what the text itself says may be missing are left out.
 */
export function findMissingCalls(
  text: string,
  known: { hasPlugin(plugin: string): boolean; exists(name: string, spelling: Spelling): boolean },
): Call[] {
  const places = new Places(text);
  const isOff = findSwitchedOff(text);
  const calls: Call[] = [];
  for (const { 0: name, index } of matchesOf(text, NAME)) {
    if (!mayBeCalled(text, index, index + name.length) || PLACEHOLDER.test(name)) continue;
    const place = places.at(index, index + name.length);
    const spelling = place.part === "setting" || isOff(place.line) ? undefined : readSpelling(place);
    if (!spelling || (spelling.plugin ? !known.hasPlugin(spelling.plugin) : BUILT_IN.has(name))) continue;
    if (known.exists(name, spelling)) continue;
    const meaning = readMeaning(place, spelling);
    if (!isSure(name, place, spelling, meaning.isStated)) continue;
    const sentence = sentenceAt(place);
    const whole = `${sentence.before} ${sentence.after}`;
    if (EXAMPLE.test(sentence.before) || EXAMPLE_HEADING.test(place.headings[0] ?? "")) continue;
    if (NOT_HERE.test(sentence.before) || NOT_HERE.test(sentence.after)) continue;
    // Whether or not it is installed, a plugin of this repo has only what the repo gives it.
    if (!spelling.plugin && (isConditionalOnInstall(whole) || isListedWithBuiltIn(place, spelling))) continue;
    const at = { line: place.line, column: index - text.lastIndexOf("\n", index) };
    calls.push({ ...spelling, name, at, sentence: quote(sentence, name), isRequired: meaning.type === "requires" });
  }
  return calls;
}

/** A quick look around a word, since most words in marks are code. */
function mayBeCalled(text: string, start: number, end: number): boolean {
  const around = text.slice(Math.max(0, start - 24), end + 16);
  return (
    /\w:$|[\s`]\/$/.test(text.slice(Math.max(0, start - 2), start)) ||
    /skill|agent|技能|智能体|代理|навык|агент/i.test(around)
  );
}

/** In "`coder`, `explore` or `plan`", the first is a host's own too. */
function isListedWithBuiltIn({ after }: TextPlace, { role }: Spelling): boolean {
  const list = /^`(?:,? (?:or )?`[\w-]+`)+/.exec(after)?.[0] ?? "";
  return role === "agent" && list.split("`").some((name) => BUILT_IN.has(name.toLowerCase()));
}

function isSure(name: string, place: TextPlace, { form, role, plugin, runs }: Spelling, isStated: boolean): boolean {
  const { before, after, part } = place;
  // A path is for the rules on links.
  if (/[^\s`"'(*]\/$/.test(before) || after.startsWith("/")) return false;
  if (runs) return true;
  if (part === "code") return plugin !== undefined && role === "command";
  if (plugin) return role !== undefined || (isStated && !/\b(?:npm|pnpm|yarn|bun|rake|mise)\b[^`]*$/.test(before));
  if (role === "command") return before.endsWith("`/") && (STARTS.test(before) || ROLE_FOLLOWS.test(after));
  // In "a `read-only` agent" or "the `model` agent field", the word describes and does not name.
  const isMarked = before.endsWith("`") ? after.startsWith("`") : name.includes("-") && /\*\*$/.test(before);
  const describes =
    /\b(?:an?|any|each|every|per) [`*]+$/i.test(before) ||
    /^[`*]+ (?:sub-?)?(?:skills|agents|(?:skill|agent) (?:field|key|type|frontmatter|setting|option|folder|directory|file)s?)\b/i.test(
      after,
    );
  const isIntroduced =
    /^[`*]+ ?(?:(?:sub-?)?(?:skill|agent)\b|\P{ASCII})/iu.test(after) || (isStated && name.includes("-"));
  return form === "named" && isMarked && isIntroduced && !describes;
}

export function written({ name, plugin, role }: Call): string {
  return `${role === "command" ? "/" : ""}${plugin ? `${plugin}:` : ""}${name}`;
}

export function nounFor(role: Callable | undefined): string {
  return role ?? "skill, agent or command";
}
