import type { Place } from "./place.ts";

export type Callable = "skill" | "agent" | "command";

/** How a name is written, which says how surely it is a name, and of what. */
export interface Spelling {
  /** `called` is a host's own syntax or a path, `named` has a word such as "skill", `marked` is in code or bold. */
  form: "called" | "named" | "marked" | "bare";
  role?: Callable;
  plugin?: string;
  /** A host is told to start it, or a script in its folder is named. */
  runs?: true;
}

const MARKS = "[`*_\"'“”\\[\\]]*";
const ROLE_WORDS: [Callable, string][] = [
  ["skill", "(?:sub-?)?skills?(?![\\w-])|技能|навык|скилл?"],
  ["agent", "(?:sub-?)?agents?(?![\\w-])|子?代理|智能体|(?:суб)?агент"],
  ["command", "(?:slash[ -])?commands?(?![\\w-])|命令|команд"],
];
const ROLE_AFTER = ROLE_WORDS.map(([role, words]) => [role, new RegExp(`^${MARKS} ?(?:${words})`, "i")] as const);
/** "The skill `x`". Without marks, what follows the word is more often a verb than a name. */
const ROLE_BEFORE = ROLE_WORDS.map(
  ([role, words]) => [role, new RegExp(`(?<![\\w-])(?:${words})\\p{sc=Cyrillic}*[*:：]* ?[\`*"“«「]+$`, "iu")] as const,
);
const STARTS_AGENT = /(?:subagent[_ ]type|agent_type)\W{1,6}$|\b(?:Task|Agent)\(["']?$/i;
const STARTS_SKILL = /\bSkill\((?:skill\W+)?["']?$|^\s*skill: ?["']?$/;
const FOLDERS: Record<string, Callable> = { skills: "skill", agents: "agent", commands: "command" };

/** Undefined where the name is only part of a URL, a path or another word. */
export function readSpelling({ before, after }: Place): Spelling | undefined {
  const word = /[^\s`"'([<*]*$/.exec(before)?.[0] ?? "";
  if (/:\/\/|^www\./.test(word)) return undefined;
  if (/^(?:\/[\w.{<*-]|\/[`\s)]|\.md\b)/.test(after) || /.\/$/.test(word)) return inPath(word, after);
  if (/^\.\w|^[(=]/.test(after)) return undefined;

  const plugin = /^[/@$]?(?:agent-)?([\w-]+):{1,2}$/.exec(word)?.[1];
  const lead = before.slice(0, before.length - word.length);
  const qualified = plugin ? { plugin } : {};
  if (STARTS_AGENT.test(lead)) return { form: "called", role: "agent", runs: true, ...qualified };
  if (STARTS_SKILL.test(lead)) return { form: "called", role: "skill", runs: true, ...qualified };
  if (/^\/(?:[\w-]+:)?$/.test(word) && !/[`*)]$/.test(lead.replace(/(?:^|\s)[`*(]+$/, ""))) {
    return /\b(?:GET|POST|PUT|PATCH|DELETE) `?$/.test(lead)
      ? undefined
      : { form: "called", role: "command", ...qualified };
  }
  if (word === "@" || word === "$") return { form: "named", role: word === "@" ? "agent" : "skill" };
  if (/[\w./\\]$/.test(word) && /^[ -~]+$/.test(word)) return undefined;

  const role = (ROLE_AFTER.find(([, words]) => words.test(after)) ??
    ROLE_BEFORE.find(([, words]) => words.test(lead)))?.[0];
  if (plugin) return { form: "called", plugin, ...(role && { role }) };
  const isMarked = /(?:`|\*\*|\[)$/.test(before) && /^(?:`|:?\*\*|\]| [^`]{1,40}`)/.test(after);
  // "The build command" is most often no command of this repo.
  if (role && (role !== "command" || (isMarked && /slash/i.test(after.slice(0, 12))))) return { form: "named", role };
  return { form: isMarked ? "marked" : "bare" };
}

function inPath(word: string, after: string): Spelling | undefined {
  const folder = /([^/]*)\/$/.exec(word)?.[1] ?? "";
  const role = FOLDERS[folder.replace(/^[.$]/, "")];
  const plugin = /([\w-]+)\/[\w-]+\/$/.exec(word)?.[1];
  if (after.startsWith(".md")) return role && role !== "skill" ? { form: "called", role } : undefined;
  const isInside = /^\/(?:SKILL\.md|(?:scripts|references?|assets|templates)\/)/i.test(after);
  if (role !== "skill" && !isInside && !(folder === ".." && after.startsWith("/"))) return undefined;
  const isScript = /^\/[\w./-]+\.(?:py|sh|m?[jt]s|rb|ps1)\b/.test(after);
  return { form: "called", role: "skill", ...(isScript && { runs: true }), ...(plugin && role && { plugin }) };
}
