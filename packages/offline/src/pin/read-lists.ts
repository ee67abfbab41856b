import { isRecord, uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { parseJson } from "@skillpress/model/formats/manifest";
import { foldCase } from "@skillpress/model/ids";
import { oneLine } from "@skillpress/model/text";
import { parseAllDocuments } from "yaml";

/** A nomination as it was written: a field that is missing, or is not text, is empty. */
export interface Proposal {
  anchor: string;
  file?: string;
  evidence: string | readonly string[];
  signal: string | readonly string[];
}

/** `file` names the text in errors. An entry that lacks fields is kept, to be dropped later with a reason. */
export function readNominations(text: string, file: string): Proposal[] {
  const documents = readDocuments(unfence(text), file);
  const entries = documents.flatMap((document) => unwrap(document, "nominations"));
  if (entries.length > 0 && !entries.some((entry) => isRecord(entry) && "anchor" in entry)) {
    throw invalidList(file, 1, "nothing in it has an `anchor`", {
      hint: "Write a list of {anchor, justification, evidence, signal}, in JSON, JSON Lines or YAML.",
    });
  }
  return entries.map((entry) => {
    const { anchor, file, evidence, signal } = isRecord(entry) ? entry : ({ anchor: entry } as Record<string, unknown>);
    return {
      anchor: scalar(anchor),
      file: scalar(file),
      evidence: [evidence].flat().map(place).filter(Boolean),
      signal: [signal].flat().map(scalar),
    };
  });
}

/** A list in JSON, JSON Lines or YAML, or plain text with one signal on each line. */
export function readSignals(text: string, file: string): string[] {
  const bare = unfence(text);
  const lines = bare
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  if (!/^(?:[[{"]|- |---|signals:)/.test(lines[0] ?? "")) return uniqueBy(lines, signalKey);
  const signals = readDocuments(bare, file)
    .flatMap((document) => unwrap(document, "signals"))
    .map((entry) => scalar(isRecord(entry) ? (entry.signal ?? entry.name) : entry));
  if (signals.includes("")) {
    throw invalidList(file, 1, `signal ${signals.indexOf("") + 1} is not text`, {
      hint: "Write one signal on each line, or a list of them in JSON or YAML.",
    });
  }
  return uniqueBy(signals, signalKey);
}

export function signalKey(signal: string): string {
  return foldCase(oneLine(signal.replaceAll("`", "")));
}

/** An agent's answer often comes in code fences, among prose. Other lines are blanked, so line numbers hold. */
function unfence(text: string): string {
  if (!/^```/m.test(text)) return text;
  let inside = false;
  const lines = text.split("\n").map((line) => {
    if (!line.startsWith("```")) return inside ? line : "";
    inside = !inside;
    return "";
  });
  return lines.join("\n");
}

function readDocuments(text: string, file: string): unknown[] {
  const whole = parseJson(text);
  if (whole !== undefined) return [whole];

  const rows = text
    .split("\n")
    .flatMap((row, index) =>
      /^\s*(?:$|#|\/\/)/.test(row) ? [] : { line: index + 1, value: parseJson(row.trimEnd().replace(/,$/, "")) },
    );
  if (rows[0]?.value !== undefined) {
    const broken = rows.find(({ value }) => value === undefined);
    if (broken) throw invalidList(file, broken.line, "this line is not JSON", { hint: "Put one value on each line." });
    return rows.map(({ value }) => value);
  }

  // All scalars stay text, so that an anchor such as 1e3 survives.
  return parseAllDocuments(text, { schema: "failsafe" }).map((document) => {
    const [error] = document.errors;
    if (!error) return document.toJS();
    const cause = error.message.replace(/ at line \d[\s\S]*/, "");
    throw invalidList(file, error.linePos?.[0].line ?? 1, `this is not JSON, JSON Lines or YAML (${cause})`, {
      hint: "Close any open bracket, and put quotes around a value that holds a colon or starts with a symbol.",
    });
  });
}

/** A list, a single entry, or either under `key`. A list may hold such answers from several agents. */
function unwrap(document: unknown, key: string): unknown[] {
  return [document]
    .flat(2)
    .flatMap((entry) => (isRecord(entry) && key in entry ? entry[key] : entry))
    .filter((entry) => entry !== null && entry !== "");
}

function scalar(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

function place(evidence: unknown): string {
  return isRecord(evidence) ? `${scalar(evidence.file ?? evidence.path)}:${scalar(evidence.line)}` : scalar(evidence);
}

function invalidList(file: string, line: number, cause: string, { hint }: { hint: string }): SkillpressError {
  return new SkillpressError("invalid-list", `${file}:${line}: ${cause}.`, { hint, details: { file, line } });
}
