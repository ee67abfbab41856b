import { isRecord, uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { foldCase } from "@skillpress/model/ids";
import { readLooseJson, withLowerCaseKeys } from "@skillpress/model/loose-json";
import { unfence } from "@skillpress/model/markdown/fences";
import { oneLine } from "@skillpress/model/text";
import { expandTabs, mendLookalikes } from "@skillpress/model/yaml-lookalikes";
import { parseAllDocuments } from "yaml";

/** A nomination as it was written: a field that is missing, or is not text, is empty. */
export interface Proposal {
  anchor: string;
  file?: string;
  evidence: string | readonly string[];
  signal: string | readonly string[];
}

const BULLET = /^(?:[-*+•–]|\d+[.)])\s+/;

/** `file` names the text in errors. An entry that lacks fields is kept, to be dropped later with a reason. */
export function readNominations(text: string, file: string): Proposal[] {
  const documents = readDocuments(unfence(text), file);
  const entries = documents.flatMap((document) => entriesIn(document, "nominations"));
  if (entries.length > 0 && !entries.some((entry) => isRecord(entry) && "anchor" in entry)) {
    throw invalidList(file, 1, "nothing in it has an `anchor`", {
      hint: "Write a list of {anchor, justification, evidence, signal}, in JSON, JSON Lines or YAML.",
    });
  }
  return entries.map((entry) => {
    const { anchor, file, evidence, signal } = isRecord(entry) ? entry : ({ anchor: entry } as Record<string, unknown>);
    return {
      anchor: scalarText(anchor),
      file: scalarText(file),
      evidence: [evidence].flat().map(place).filter(Boolean),
      signal: [signal].flat().map(scalarText),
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
  if (!/^(?:[[{"“]|-\s|---|signals:|\/[/*])/i.test(lines[0] ?? "")) {
    return uniqueBy(
      lines.map((line) => line.replace(BULLET, "")),
      signalKey,
    );
  }
  const signals = readDocuments(bare, file)
    .flatMap((document) => entriesIn(document, "signals"))
    .map((entry) => scalarText(isRecord(entry) ? (entry.signal ?? entry.name) : entry));
  if (signals.includes("")) {
    throw invalidList(file, 1, `signal ${signals.indexOf("") + 1} is not text`, {
      hint: "Write one signal on each line, or a list of them in JSON or YAML.",
    });
  }
  return uniqueBy(signals, signalKey);
}

export function signalKey(signal: string): string {
  return foldCase(oneLine(signal.replace(/[`\p{Cf}]/gu, "")));
}

function readDocuments(text: string, file: string): unknown[] {
  const { values, brokenLine } = readLooseJson(text);
  if (brokenLine === undefined) return values.map(({ value }) => value);
  // A lone string before the fault is the quoted key of a YAML mapping.
  if (values.length > 1 || typeof values[0]?.value === "object") {
    throw invalidList(file, brokenLine, "this line is not JSON", { hint: "Put one value on each line." });
  }

  // All scalars stay text, so that an anchor such as 1e3 survives.
  return parseAllDocuments(mendLookalikes(expandTabs(text)).yaml, { schema: "failsafe" }).map((document) => {
    const [error] = document.errors;
    if (!error) return document.toJS();
    const cause = error.message.replace(/ at line \d[\s\S]*/, "");
    throw invalidList(file, error.linePos?.[0].line ?? 1, `this is not JSON, JSON Lines or YAML (${cause})`, {
      hint: "Close any open bracket, and put quotes around a value that holds a colon or starts with a symbol.",
    });
  });
}

/** A list, a single entry, or either under `key`. A list may hold such answers from several agents. */
function entriesIn(document: unknown, key: string): unknown[] {
  return [document]
    .flat(2)
    .map(fold)
    .flatMap((entry) => (isRecord(entry) && key in entry ? entry[key] : entry))
    .map(fold)
    .filter((entry) => entry !== null && entry !== "");
}

function fold(entry: unknown): unknown {
  return isRecord(entry) ? withLowerCaseKeys(entry) : entry;
}

function scalarText(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

function place(evidence: unknown): string {
  return isRecord(evidence)
    ? `${scalarText(evidence.file ?? evidence.path)}:${scalarText(evidence.line)}`
    : scalarText(evidence);
}

function invalidList(file: string, line: number, cause: string, { hint }: { hint: string }): SkillpressError {
  return new SkillpressError("invalid-list", `${file}:${line}: ${cause}.`, { hint, details: { file, line } });
}
