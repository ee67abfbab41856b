import { applyFixes, type Edit } from "@skillpress/model/apply-edits";
import { decodeText, positionAt } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { quoteYaml } from "@skillpress/model/formats/yaml-scalar";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { isMap, isScalar, isSeq, parseDocument, type Scalar } from "yaml";

const FIELDS = ["repo", "branch", "commit", "committed_at", "stale_since"] as const;
type Field = (typeof FIELDS)[number];

/** A key that is present with no value holds the empty string. */
export type Tracking = Partial<Record<Field, string>> & { sources: string[] };

/** `null` removes a field. */
export type Update = Partial<Record<Field, string | null>>;

interface Entry {
  field: Field;
  start: number;
  /** Where the value starts and ends. An empty one sits just after the colon. */
  value: [number, number];
  node: Scalar.Parsed;
}

interface Header {
  text: string;
  entries: Entry[];
  sources: string[];
  flow: boolean;
}

const OUR_LINE = new RegExp(`^["']?(?:${FIELDS.join("|")}|source)["']?[ \\t]*:`);

export function hasTrackingFields(text: string): boolean {
  const lines = cutFrontmatter(decodeText(Buffer.from(text)).text)?.yaml.split("\n") ?? [];
  return lines.some((line) => /^["']?committed_at["']?[ \t]*:/.test(line));
}

export function readTracking(file: string, bytes: Uint8Array): Tracking {
  const { entries, sources } = readHeader(file, bytes);
  return { ...Object.fromEntries(entries.map(({ field, node }) => [field, textOf(node)])), sources };
}

/** Changes the given fields, and no other byte. */
export function updateTracking(file: string, bytes: Uint8Array, update: Update): Uint8Array {
  let result = bytes;
  for (const field of FIELDS) {
    const value = update[field];
    if (value === undefined) continue;
    const edit = editFor(readHeader(file, result), field, value);
    if (edit) result = applyFixes(result, [[edit]]);
  }
  return result;
}

function readHeader(file: string, bytes: Uint8Array): Header {
  const { text, fault } = decodeText(bytes);
  const invalid = (line: number, cause: string, hint: string): SkillpressError =>
    new SkillpressError("invalid-document", `${file}:${line}: ${cause}.`, { hint, details: { file, line } });
  if (fault) throw invalid(fault.line, fault.cause, "Save the file as UTF-8.");
  // With its first line, so that offsets in the YAML are those of the file.
  const yaml = text.slice(0, cutFrontmatter(text)?.end ?? 0);
  // The failsafe schema keeps 0123456 and 12e4567 as text.
  let document = parseDocument(yaml, { schema: "failsafe", prettyErrors: false });
  if (document.errors.length > 0) {
    const ours = parseDocument(blankOtherFields(yaml), { schema: "failsafe", prettyErrors: false });
    if (ours.contents !== null) document = ours;
  }
  const [error] = document.errors;
  if (error) throw invalid(positionAt(text, error.pos[0]).line, error.message, "Mend the YAML on that line.");

  const map = isMap(document.contents) ? document.contents : undefined;
  const header: Header = { text, entries: [], sources: [], flow: map?.flow === true };
  for (const { key, value: node } of map?.items ?? []) {
    if (!isScalar(key)) continue;
    const field = FIELDS.find((name) => name === key.value);
    if (!field && key.value !== "source") continue;
    const notText = (): SkillpressError =>
      invalid(positionAt(text, key.range[0]).line, `${key.value} is not plain text`, "Write its value out in full.");
    if (!field) {
      const items: unknown[] = isSeq(node) ? node.items : [node];
      if (!items.every((item) => isScalar(item))) throw notText();
      header.sources = items.map(textOf).filter(Boolean);
    } else if (isScalar(node) && !node.anchor) {
      const written = text.slice(node.range[0], node.range[1]).trimEnd();
      const start = written ? node.range[0] : text.indexOf(":", key.range[1]) + 1;
      header.entries.push({ field, start: key.range[0], value: [start, start + written.length], node });
    } else throw notText();
  }
  if (header.entries.length > 0) return header;
  throw new SkillpressError("not-tracked", `${file} has no tracking fields in its frontmatter.`, {
    hint: "To track it, add `repo: NAME` to its frontmatter and run `skillpress track verify` on it.",
    details: { file },
  });
}

/** A title with a stray colon should not hide the fields. Offsets are kept. */
function blankOtherFields(yaml: string): string {
  let ours = false;
  return yaml.replace(/[^\n]+/g, (line) => {
    if (!/^(?:[\s#]|- )/.test(line)) ours = OUR_LINE.test(line);
    return ours ? line : " ".repeat(line.length);
  });
}

function textOf(node: Scalar): string {
  const text = String(node.value ?? "").trim();
  return node.type === "PLAIN" && /^(?:~|null)$/i.test(text) ? "" : text;
}

function editFor(header: Header, field: Field, value: string | null): Edit | undefined {
  const entry = header.entries.find((found) => found.field === field);
  if (value === null) return entry && removal(header, entry);
  if (!entry) return insertion(header, `${field}: ${writeScalar(field, value)}`);
  if (textOf(entry.node) === value) return undefined;
  const [start, end] = entry.value;
  return { start, end, text: (start === end ? " " : "") + writeScalar(field, value, entry.node.type) };
}

function insertion({ text, entries, flow }: Header, pair: string): Edit | undefined {
  const last = entries.at(-1);
  if (!last) return undefined;
  if (flow) return { start: last.value[1], end: last.value[1], text: `, ${pair}` };
  const indent = text.slice(text.lastIndexOf("\n", last.start) + 1, last.start);
  const start = text.indexOf("\n", last.value[1]) + 1;
  return { start, end: start, text: `${indent}${pair}\n` };
}

/** A comment on the field's line stays. */
function removal({ text, flow }: Header, { start, value: [, end] }: Entry): Edit {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (flow) {
    const comma = /^[ \t]*,[ \t]*/.exec(after)?.[0];
    return comma
      ? { start, end: end + comma.length, text: "" }
      : { start: before.replace(/,[ \t]*$/, "").length, end, text: "" };
  }
  const next = end + after.search(/[^ \t]/);
  return text[next] === "\n"
    ? { start: before.lastIndexOf("\n") + 1, end: next + 1, text: "" }
    : { start, end: next, text: "" };
}

/** In the style that the field had, unless a YAML 1.1 or 1.2 reader would then see anything but this text. */
function writeScalar(field: Field, value: string, style?: Scalar.Type): string {
  if (style === "QUOTE_SINGLE") return `'${value.replaceAll("'", "''")}'`;
  const staysText =
    /^[\p{L}\p{N}_][\p{L}\p{N}_./+-]*$/u.test(value) &&
    (["1.1", "1.2"] as const).every((version) => parseDocument(value, { version }).toJS() === value);
  return style !== "QUOTE_DOUBLE" && (staysText || field === "committed_at") ? value : quoteYaml(value);
}
