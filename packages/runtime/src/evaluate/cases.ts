import { isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { readLooseJson, withLowerCaseKeys } from "@skillpress/model/loose-json";
import { unfence } from "@skillpress/model/markdown/fences";

export interface EvalCase {
  query: string;
  /** Ids, skills' names, source paths or `path#anchor`. Empty, with empty `needles`, where nothing should match. */
  relevant: readonly string[];
  /** Exact strings that `resolve` must load for the query to count as served. */
  needles?: readonly string[];
  /** Where the case was written, for messages. */
  source?: { file: string; line: number };
}

const SHAPE_HINT = 'Write one object on each line, such as {"query": "roll back a release", "relevant": ["deploy"]}.';

/** Reads JSON Lines, or a JSON list. Comments, code fences and further keys are passed over. */
export function readCases(bytes: Uint8Array, file: string): EvalCase[] {
  const { text, fault } = decodeText(bytes);
  if (fault) throw badCase({ file, line: fault.line }, `The file is not text: ${fault.cause}.`, "Save it as UTF-8.");
  const { values, brokenLine } = readLooseJson(unfence(text));
  const cases = values.flatMap(({ value, line }) => {
    const source = { file, line };
    return [value]
      .flat()
      .map((entry) => ({ ...toCase(isRecord(entry) ? withLowerCaseKeys(entry) : entry, source), source }));
  });
  if (brokenLine !== undefined) throw badCase({ file, line: brokenLine }, "What starts on this line is not JSON.");
  return cases;
}

/** Refuses what is not a case. One target may stand without a list. */
export function toCase(value: unknown, source: EvalCase["source"]): EvalCase {
  if (!isRecord(value)) throw badCase(source, "The case is not an object.");
  const { query } = value;
  if (!isText(query)) throw badCase(source, "`query` is missing, empty or not a string.");
  const relevant = [value.relevant].flat();
  const needles = value.needles == null ? undefined : [value.needles].flat();
  if (needles && !needles.every(isText)) throw badCase(source, "`needles` must list strings, none of them empty.");
  // An empty list by itself is more likely a slip, which would pass any gate.
  if (value.relevant === null || (relevant.length === 0 && needles)) {
    if (needles?.length) throw badCase(source, "A query that has no answer can have no `needles`.");
    return { query, relevant: [], needles: [] };
  }
  if (relevant.length === 0 || !relevant.every(isText)) {
    throw badCase(source, "`relevant` must list one or more ids, as strings, or be null where nothing should match.");
  }
  return { query, relevant, ...(needles && { needles }) };
}

/** The same refusal, saying which line led to it. */
export function located(error: SkillpressError, source: EvalCase["source"]): SkillpressError {
  if (!source) return error;
  const { code, message, hint, exitCode, details } = error;
  return new SkillpressError(code, `${source.file}:${source.line}: ${message}`, {
    hint,
    exitCode,
    details: { ...details, ...source },
  });
}

function badCase(source: EvalCase["source"], message: string, hint = SHAPE_HINT): SkillpressError {
  return located(new SkillpressError("invalid-queries", message, { hint }), source);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
