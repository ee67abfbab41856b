import { isTrue, textOf, type YamlValue } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import type { Severity } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { outsideFences } from "@skillpress/model/markdown/fences";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine, truncate } from "@skillpress/model/text";
import { stringify } from "yaml";
import type { Part } from "../source/parts.ts";
import type { Findings } from "./findings.ts";
import type { Access, Vocabulary } from "./vocabulary.ts";

export type Fields = Record<string, unknown>;

const USER_ONLY = "disable-model-invocation";
const OPENING = { within: 2000, characters: 200 };
const CLAUDE = HOSTS["claude-code"];
/** Without these, more is allowed than the author meant. */
const RESTRICTIONS = new Set([
  USER_ONLY,
  ...["tools", "allowed-tools", "disallowed-tools", "disallowedTools", "readonly", "permission", "permissionMode"],
  ...["sandbox_mode", "hooks", "paths", "maxTurns", "max_turns", "isolation", "excludeAgent"],
]);
/** Without these, it does something else. */
const BEHAVIOUR = new Set(["context", "agent", "skills", "mcpServers", "mcp-servers", "memory", "handoffs", "shell"]);
const DEFAULTS: Record<string, string> = {
  [USER_ONLY]: "false",
  "user-invocable": "true",
  model: "inherit",
  permissionMode: "default",
  mode: "subagent",
};

/** A prompt file, or a command of Gemini's, runs only when the user asks for it. */
export function isUserOnly({ data, path }: Part): boolean {
  return isTrue(data[USER_ONLY]) || /\.(?:prompt\.md|toml)$/i.test(path);
}

/** A part on its way to one host. Each key that the host's format does not take is reported by `finish`. */
export class Draft {
  readonly host: string;
  /** Further files of a skill, by path below its folder. */
  readonly beside = new Map<string, (existing: string | undefined) => string>();
  readonly #taken = new Set(["name", "arguments"]);

  constructor(
    readonly part: Part,
    readonly name: string,
    readonly body: string,
    readonly format: Vocabulary,
    readonly findings: Findings,
    private readonly granted?: Access,
  ) {
    this.host = findings.host;
  }

  take(key: string): YamlValue | undefined {
    this.#taken.add(key);
    return this.part.data[key] ?? undefined;
  }

  /** Those of the keys that it has, as they are. */
  keep(...keys: string[]): Fields {
    return Object.fromEntries(keys.filter((key) => key in this.part.data).map((key) => [key, this.take(key)]));
  }

  /** The keys that are left, but for some. Hosts pass over a key that they do not know in a skill. */
  keepOthers(but: (key: string) => boolean = (key) => key in CLAUDE.keys || RESTRICTIONS.has(key)): Fields {
    return this.keep(...Object.keys(this.part.data).filter((key) => !this.#taken.has(key) && !but(key)));
  }

  number(...keys: string[]): number | undefined {
    const key = keys.find((key) => /^\d+(?:\.\d+)?$/.test(String(this.part.data[key])));
    return key === undefined ? undefined : Number(this.take(key));
  }

  /** Whether only the user may invoke it. The caller sees to that. */
  userOnly(): boolean {
    this.take(USER_ONLY);
    return isUserOnly(this.part);
  }

  access(): Access {
    for (const key of this.granted?.keys ?? []) this.take(key);
    return this.granted ?? { deny: [], isOnlyReadOnly: false, keys: [] };
  }

  /** To YAML, `[file]` is a list. */
  argumentHint(): YamlValue | undefined {
    const hint = this.take("argument-hint");
    return Array.isArray(hint) ? `[${hint.map(textOf).join(", ")}]` : hint;
  }

  /** Only one that the host has. */
  model(): YamlValue | undefined {
    const { model } = this.part.data;
    return typeof model === "string" && this.format.models?.test(model) ? this.take("model") : undefined;
  }

  /** With `when_to_use`, unless that was taken, and cut to the most that the host reads. */
  description(most = Number.POSITIVE_INFINITY): string {
    const written = this.take("description");
    const own = typeof written === "string" && written.trim() ? written : textOf(written);
    if (!own && this.part.role !== "command")
      this.change(undefined, `${this.host} needs a description, so one is made from the text.`);
    const when = this.#taken.has("when_to_use") ? undefined : textOf(this.take("when_to_use"));
    const first = own ?? (openingOf(this.body) || this.name);
    const whole = when ? `${first.trim()} ${when}` : first;
    if (whole.length <= most) return whole;
    this.change(
      "description",
      `${this.host} refuses a description of over ${most} characters, so it is cut.`,
      "warning",
    );
    return `${whole.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…`;
  }

  /** The files that a rule is for, or none if it is for all. */
  globs(): string[] {
    for (const key of ["paths", "globs", "applyTo", "alwaysApply"]) this.take(key);
    return Array.isArray(this.part.applies) ? this.part.applies : [];
  }

  isOnRequest(): boolean {
    return this.part.applies === undefined;
  }

  /** For a host that loads a rule always: its text, under a line that says when it holds. */
  ruleInProse(globs = this.globs()): string {
    const about = textOf(this.take("description"));
    const body = `${this.body.trim()}\n`;
    if (globs.length === 0 && !this.isOnRequest()) return body;
    const key = ["paths", "globs", "applyTo", "description"].find((key) => this.part.data[key]);
    this.loosen(key, `${this.host} loads this rule always, so a line above it says when it holds.`);
    const files = globs.map((glob) => `\`${glob}\``).join(", ");
    const when = files
      ? `to files that match ${files}`
      : about
        ? `where this fits: ${about}`
        : "when the user asks for it";
    return `The rule "${this.name}", which follows, applies only ${when}\n\n${body}\nThe rule "${this.name}" ends here.\n`;
  }

  /** Frontmatter and body. A key that is as the author left it keeps its lines. */
  markdown(fields: Fields, body = this.body): string {
    const { data, typed } = this.part;
    const order = [...typed.keys()];
    const rank = (key: string): number => (typed.has(key) ? order.indexOf(key) : key === "name" ? -1 : order.length);
    const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
    const lines = entries
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([key, value]) => {
        // YAML would read `name: 2048` as a number.
        const isText = !/^(?:name|description)$/.test(key) || !/^[\d.+-]|^(?:true|false|null)$/i.test(String(value));
        return (value === data[key] && isText && typed.get(key)) || yamlEntry(key, value);
      });
    return lines.length === 0 ? body : `---\n${lines.join("")}---\n${body}`;
  }

  drop(key: string | undefined, message: string, severity: Severity = "note"): void {
    this.findings.add(severity, this.part.at(key), "not-expressible", message);
  }

  loosen(key: string | undefined, message: string): void {
    this.findings.add("warning", this.part.at(key), "loosened-restriction", message);
  }

  change(key: string | undefined, message: string, severity: Severity = "note"): void {
    this.findings.add(severity, this.part.at(key), "changed", message);
  }

  finish(): void {
    for (const [key, value] of Object.entries(this.part.data)) {
      if (this.#taken.has(key) || value === null || DEFAULTS[key] === String(value)) continue;
      if (isRecord(value) && Object.keys(value).length === 0) continue;
      const what = key === "model" ? `the model "${textOf(value)}"` : `\`${key}\``;
      const lacks = `${this.host} cannot take ${what} from this ${this.part.role}`;
      if (RESTRICTIONS.has(key)) this.loosen(key, `${lacks}, so that does not hold there.`);
      else this.drop(key, `${lacks}, so it is left out.`, BEHAVIOUR.has(key) ? "warning" : "note");
    }
  }
}

function yamlEntry(key: string, value: unknown): string {
  // Most are a word that cannot be misread, and the serialiser is slow.
  const isWord = typeof value === "string" && /^(?!false$)[a-z][a-z-]{4,}$/.test(value) && /^[\w-]+$/.test(key);
  return isWord ? `${key}: ${value}\n` : stringify({ [key]: value }, { lineWidth: 0, version: "1.1" });
}

/** Its title and first sentence, which stand in for a description. */
function openingOf(body: string): string {
  const [start, end] = outsideFences(body.slice(0, OPENING.within))[0] ?? [];
  const blocks = body
    .slice(start, end)
    .replace(/<!--.*?-->/gs, "")
    .split(/\n\s*\n|(?<=^#.*)\n/m)
    .map(oneLine);
  const title = blocks.find((block) => block.startsWith("# "))?.slice(2);
  const paragraph = blocks.find((block) => /^[\p{L}*`]/u.test(block) && !/\$ARGUMENTS|\{\{args|<argument/.test(block));
  return truncate([title, paragraph && splitSentences(paragraph)[0]].filter(Boolean).join(": "), OPENING.characters);
}
