import { groupBy } from "@skillpress/model/collections";
import { compareText, formatNumber, listWords, plural } from "@skillpress/model/text";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Example, Rule } from "./rule.ts";

/** Past these, an example is abridged. */
const SHOWN = { files: 4, lines: 30, characters: 160, bytes: 24 };
const LANGUAGES: Record<string, string> = { md: "markdown", yaml: "yaml", yml: "yaml", json: "json" };
const FLAGS = { targets: "--target", expectExtensions: "--expect-extension", allowExtra: "--allow-extra" } as const;
/** Characters that a reader could not see, or that would steer a terminal. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu;

/** One rule as Markdown, under a heading of level `depth`. */
export function explainRule(rule: Rule, depth = 1): string {
  const { failing, passing } = rule.examples;
  return paragraphs([
    `${"#".repeat(depth)} ${rule.id}`,
    rule.summary,
    facts(rule).join("\n"),
    rule.explanation.trim(),
    ...showExample("Fails", failing[0]),
    ...showExample("Passes", passing[0]),
  ]);
}

/** The text of `docs/rules.md`. */
export function ruleReference(rules: readonly Rule[]): string {
  const sorted = [...rules].sort((a, b) => compareText(a.id, b.id));
  const families = groupBy(sorted, ({ id }) => id.slice(0, id.indexOf("/")));
  return paragraphs([
    "# Rules",
    "<!-- Generated from packages/*/src/rules by `npm run docs`. -->",
    "What `skillpress check` reports. `skillpress check --explain RULE` prints one entry. Every example is run as a test;\n" +
      "long ones are abridged here, and an invisible character is shown as its code, such as `<U+FEFF>`.",
    ["| Rule | Severity | Runs | What should hold |", "|---|---|---|---|", ...sorted.map(indexRow)].join("\n"),
    ...[...families].flatMap(([family, members]) => [
      `## ${family}`,
      ...members.map((rule) => explainRule(rule, 3).trimEnd()),
    ]),
  ]);
}

function paragraphs(blocks: string[]): string {
  return `${blocks.join("\n\n")}\n`;
}

function code(text: string): string {
  return `\`${text}\``;
}

function indexRow(rule: Rule): string {
  const link = `[${code(rule.id)}](#${rule.id.replace("/", "")})`;
  return `| ${link} | ${severityOf(rule)} | ${whenItRuns(rule)} | ${rule.summary.replaceAll("|", "\\|")} |`;
}

function severityOf({ severity, severityUnder = {} }: Rule): string {
  const overrides = Object.entries(severityUnder).map(([target, level]) => `${level} under ${code(target)}`);
  return [severity, ...overrides].join("; ");
}

function whenItRuns({ targets, offByDefault }: Rule): string {
  const conditions = [offByDefault && "on request", targets && `for ${listWords(targets.map(code), "or")}`];
  return conditions.filter(Boolean).join(", ") || "always";
}

function facts(rule: Rule): string[] {
  return [
    `- Severity: ${severityOf(rule)}`,
    `- Targets: ${rule.targets?.map(code).join(", ") ?? "all"}`,
    ...(rule.offByDefault ? [`- Off until the configuration or ${code(`--rule ${rule.id}`)} turns it on.`] : []),
    ...(rule.unsuppressible ? ["- No comment or per-path setting turns it off."] : []),
    ...(rule.examples.failing.some(({ fixed }) => fixed) ? ["- `--fix` mends it where that is safe."] : []),
  ];
}

function showExample(verdict: string, { files, onDisk = {}, options = {} }: Example): string[] {
  const flags = Object.entries(FLAGS).flatMap(
    ([key, flag]) => options[key as keyof typeof FLAGS]?.map((value) => `${flag} ${value}`) ?? [],
  );
  const entries = Object.entries(files);
  const hidden = entries.length - SHOWN.files;
  return [
    `**${verdict}**${flags.length > 0 ? ` with ${code(flags.join(" "))}` : ""}`,
    ...entries.slice(0, SHOWN.files).flatMap(([path, content]) => showFile(code(showLine(path)), path, content)),
    ...(hidden > 0 ? [`… and ${plural(hidden, "more file")}.`] : []),
    ...Object.entries(onDisk).map(([path, entry]) => `${code(path)} ${describeOnDisk(entry)}.`),
  ];
}

function describeOnDisk(entry: NonNullable<Example["onDisk"]>[string]): string {
  if (entry === "unreadable") return "has no read permission";
  return "linkTo" in entry ? `is a symlink to ${code(entry.linkTo)}` : `holds ${plural(entry.zeroBytes, "byte")}`;
}

function showFile(label: string, path: string, content: string | Uint8Array): string[] {
  if (content.length === 0) return [`${label} is empty.`];
  if (typeof content !== "string") {
    const hex = Array.from(content.subarray(0, SHOWN.bytes), (byte) => byte.toString(16).padStart(2, "0")).join(" ");
    return [
      `${label} holds ${plural(content.length, "byte")}: ${code(hex)}${content.length > SHOWN.bytes ? " …" : ""}`,
    ];
  }
  const text = abridge(content.replace(/\n$/, "").split("\n")).map(showLine).join("\n");
  const lang = LANGUAGES[path.slice(path.lastIndexOf(".") + 1)] ?? "text";
  return [`${label}:`, toMarkdown({ type: "code", lang, value: text }).trimEnd()];
}

function abridge(lines: string[]): string[] {
  if (lines.length <= SHOWN.lines) return lines;
  const [head, tail] = [lines.slice(0, SHOWN.lines / 3), lines.slice(-3)];
  return [...head, `… (${formatNumber(lines.length - head.length - tail.length)} more lines)`, ...tail];
}

function showLine(line: string): string {
  const characters = [...line];
  const kept = SHOWN.characters / 2;
  const text =
    characters.length > SHOWN.characters
      ? `${characters.slice(0, kept).join("")}… (${formatNumber(characters.length - kept)} more characters)`
      : line;
  return text.replace(INVISIBLE, (character) => {
    const point = character.codePointAt(0) ?? 0;
    return `<U+${point.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}
