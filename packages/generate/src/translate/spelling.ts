import { posix } from "node:path";
import { wordsOf } from "@skillpress/compiler/markdown";
import { positionAt } from "@skillpress/model/decode";
import type { Location } from "@skillpress/model/diagnostic";
import { findFences } from "@skillpress/model/markdown/fences";
import { Lines } from "@skillpress/model/markdown/lines";
import { matchesOf } from "@skillpress/model/text";
import type { Part } from "../source/parts.ts";
import type { Findings } from "./findings.ts";
import type { PackageFormat } from "./format.ts";
import { FOLDER_VARIABLE, isSkillVariable } from "./variables.ts";

/** Not `$150`, `$1M`, `$1.50` or `$5/month`. */
const POSITION = /(?<![\\\w$])\$(\d)(?![\w%]|[.,-]\d|\/[a-z])/g;
const ARGUMENT = new RegExp(
  String.raw`(?<!\\)\$(?:ARGUMENTS(?:\[(\d+)\]|\b)|\{ARGUMENTS\})|${POSITION.source}|\$\{input:([\w-]+)[^}\n]*\}|(?<!\\)\$([A-Za-z_]\w*)`,
  "g",
);
const INLINE_COMMAND = /!`(?<!\S!`)([^`\n]+)`/g;
/** Claude Code drops this backslash, and takes what follows for text. */
const ESCAPE = /\\(?=\$(?:\d|ARGUMENTS))(?<!\\\\)/g;
const IN_PROSE = "<arguments>";

/** A file whose text is respelled. No line is added or lost, so findings are at the author's lines. */
export interface Spelled {
  path: string;
  format: PackageFormat;
  findings: Findings;
}

function placeOf({ path }: Spelled, text: string, offset: number): Location {
  return { ...positionAt(text, offset), file: path };
}

/** `base` is where the reader's relative paths start, `skill` the skill's folder, `root` the host's word for the plugin's. */
export function spellFolders(
  text: string,
  file: Spelled,
  { base, skill, root }: { base: string; skill?: string; root?: string },
): string {
  if (file.format.readsClaudeSyntax || !text.includes("CLAUDE_")) return text;
  let isReported = false;
  return text.replace(FOLDER_VARIABLE, (whole, braced, bare, below: string | undefined, offset) => {
    const folder = isSkillVariable(braced ?? bare) ? skill : "";
    if (folder === undefined) return whole;
    const [quote, rest] = below?.startsWith('"') ? ['"', below.slice(1)] : ["", below ?? ""];
    if (root) return posix.join(root, folder) + quote + rest;
    if (!isReported) {
      const message = `${file.findings.host} has no variable for this folder, so the path is made relative.`;
      file.findings.add(
        "note",
        placeOf(file, text, offset),
        "changed",
        message,
        "Have scripts run by their full path.",
      );
    }
    isReported = true;
    if (!below) return folder === "" && skill !== "" ? "<plugin-folder>" : "<skill-folder>";
    const way = posix.relative(`/${base}`, `/${folder}`);
    return way || quote || rest === "/" ? `${way || "."}${quote}${rest}` : rest.slice(1);
  });
}

/** Arguments and inline commands. `preface` is a line for the top of the body, which explains any prose. */
export function spellInvocation(
  written: string,
  file: Spelled,
  part: Part,
  isCommand: boolean,
): { text: string; preface?: string } {
  const { format, findings } = file;
  const syntax = isCommand ? format.commandSyntax : undefined;
  const start = new Lines(written).offset(part.bodyLine);
  const text = syntax?.active && part.text === undefined ? defuse(written, start, syntax.active, file) : written;
  const report = reporter(file);
  const names = wordsOf(part.data.arguments).flatMap((word) => word.split(" "));
  const hasPositions = takesPositions(text.slice(start), part);
  let isInProse = false;

  const withArguments = text.replace(ARGUMENT, (whole, indexed, position, input, named, offset) => {
    if (position && offset >= start && !hasPositions && syntax?.nth)
      report("text", text, offset, `${findings.host} puts an argument in place of ${whole}, even in code.`);
    if (offset < start || (named && !names.includes(named)) || (position && !hasPositions)) return whole;
    if (input ? !/\.prompt\.md$/i.test(part.path) : format.readsClaudeSyntax) return whole;
    const index = named ? names.indexOf(named) : Number(indexed ?? position ?? -1);
    const spelled = input ? undefined : index < 0 ? syntax?.all : syntax?.nth?.(index);
    if (spelled) return spelled;
    isInProse = true;
    report("arguments", text, offset, `${findings.host} does not fill in ${whole} here, so the model is told to.`);
    return (input ?? named) ? `<argument: ${input ?? named}>` : index < 0 ? IN_PROSE : `<argument ${index + 1}>`;
  });

  const spelled = format.readsClaudeSyntax
    ? withArguments
    : withArguments
        .replace(ESCAPE, (mark, offset) => (offset < start || syntax?.nth ? mark : ""))
        .replace(INLINE_COMMAND, (whole, command: string, offset) => {
          if (offset < start) return whole;
          const own = command.includes("<argument") ? undefined : syntax?.shell(command);
          if (!own)
            report(
              "commands",
              withArguments,
              offset,
              `${findings.host} does not run a command in this text, so the model is told to.`,
            );
          return own ?? `(run \`${command}\` and use its output)`;
        });
  const order = names.length > 0 ? ` In order, they are: ${names.join(", ")}.` : "";
  const preface = `Below, \`<argument…>\` stands for what the user gave with this request: all of it, or the part that is named or numbered.${order}`;
  return { text: spelled, preface: isInProse ? preface : undefined };
}

function defuse(
  text: string,
  start: number,
  { pattern, effect }: { pattern: RegExp; effect: string },
  file: Spelled,
): string {
  return text.replace(pattern, (found, offset) => {
    if (offset < start) return found;
    const message = `${file.findings.host} would take this "${found}{" for ${effect}, so a space is put in it.`;
    file.findings.add("warning", placeOf(file, text, offset), "changed", message);
    return `${found} `;
  });
}

/** `$1` is more often a price, or a shell's or a query's own. It is an argument where the prose around code uses it so. */
function takesPositions(body: string, { role, data }: Part): boolean {
  const isDeclared = Boolean(data["argument-hint"] ?? data.arguments);
  if (role !== "command" && !isDeclared) return false;
  const found = matchesOf(body, POSITION);
  const fences = found.length > 0 ? findFences(body) : [];
  const isInCode = (index: number): boolean => fences.some(({ start, end }) => start <= index && index < end);
  return found.some(({ 1: digit, index }) => Number(digit) <= 1 && !isInCode(index));
}

/** Reports only the first of each kind in a file. */
function reporter(file: Spelled): (kind: string, text: string, offset: number, message: string) => void {
  const seen = new Set<string>();
  return (kind, text, offset, message) => {
    if (!seen.has(kind)) file.findings.add("note", placeOf(file, text, offset), "not-expressible", message);
    seen.add(kind);
  };
}
