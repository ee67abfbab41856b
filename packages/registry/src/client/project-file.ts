import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyFixes, type Edit } from "@skillpress/model/apply-edits";
import { isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { toDependencies } from "@skillpress/model/formats/pack-yaml";
import { parseTextYaml } from "@skillpress/model/formats/text-yaml";
import { quoteYaml } from "@skillpress/model/formats/yaml-scalar";
import { PACK_FILE } from "@skillpress/model/layout";
import { addEntry, append, endOfLine, indentOf, setValue, spanOf, topMapping } from "@skillpress/model/yaml-edits";
import { isMap } from "yaml";
import { toPackName } from "./pack-request.ts";

const CONFIG_FILES = ["skillpress.yaml", "skillpress.yml"] as const;
const KEY = "dependencies";

/** The file that holds a project's dependencies, or that would. */
interface ProjectFile {
  file: string;
  bytes: Uint8Array;
  /** Absent if there is no such file yet. */
  dependencies?: Record<string, string>;
}

/** Looks where a build does: in the configuration, and then in `pack.yaml`. */
export function readProjectFile(root: string): ProjectFile {
  const exists = (file: string): boolean => existsSync(join(root, file));
  let first: ProjectFile | undefined;
  for (const file of [CONFIG_FILES.find(exists) ?? CONFIG_FILES[0], PACK_FILE].filter(exists)) {
    const bytes = readFileSync(join(root, file));
    const { data, fault, lineOf } = parseTextYaml(bytes);
    if (fault || (data && !isRecord(data))) {
      const message = `${file}:${fault?.line ?? 1}: ${fault?.cause ?? "it is not a mapping"}.`;
      throw new SkillpressError("invalid-config", message, {
        hint: "Write `key: value` lines in UTF-8, and put quotes around a name or value that starts with @, * or >.",
      });
    }
    const declared = isRecord(data) ? data[KEY] : undefined;
    if (declared) return { file, bytes, dependencies: toDependencies(withNames(declared), `${file}:${lineOf(KEY)}`) };
    first ??= { file, bytes, dependencies: {} };
  }
  return first ?? { file: CONFIG_FILES[0], bytes: new Uint8Array() };
}

/** The file with these ranges set and every other byte kept. Undefined if it has them already. */
export function withDependencies(project: ProjectFile, ranges: Record<string, string>): Uint8Array | undefined {
  const changes = Object.entries(ranges).filter(([name, range]) => project.dependencies?.[name] !== range);
  if (changes.length === 0) return undefined;
  let { bytes } = project;
  for (const [name, range] of changes) bytes = applyFixes(bytes, [editsFor(decodeText(bytes).text, name, range)]);

  const [before, after] = [project.bytes, bytes].map((each) => parseTextYaml(each).data ?? {}) as [object, object];
  const written = KEY in after && isRecord(after[KEY]) ? toDependencies(withNames(after[KEY]), project.file) : {};
  const isRestKept = isDeepStrictEqual({ ...before, [KEY]: null }, { ...after, [KEY]: null });
  if (isRestKept && isDeepStrictEqual(written, ranges)) return bytes;
  const lines = changes.map(([name, range]) => `\`${entry(name, range)}\``).join(", ");
  throw new SkillpressError("config-not-editable", `${project.file} is laid out in a way that install cannot edit.`, {
    hint: `Put ${lines} under \`${KEY}:\` yourself, and run \`skillpress install\`.`,
  });
}

function editsFor(text: string, name: string, range: string): Edit[] {
  const top = topMapping(text);
  const line = entry(name, range);
  if (!top) return [append(text, `${KEY}:\n  ${line}`)];
  const indent = indentOf(text, top);
  const section = top.items.find(({ key }) => String(key) === KEY);
  if (!section) return [addEntry(text, top, top.flow ? `${KEY}: {${line}}` : `${KEY}:\n${indent}  ${line}`)];

  const { value } = section;
  if (isMap(value) && value.items.length > 0) {
    const existing = value.items.find(({ key }) => toPackName(String(key)) === name);
    return [existing ? setValue(existing, quoteYaml(range)) : addEntry(text, value, line)];
  }
  const { start, end } = spanOf(value);
  if (top.flow) return [{ start, end, text: `{${line}}` }];
  // What is there is `{}`, `null` or nothing, perhaps before a comment.
  const lineEnd = endOfLine(text, end);
  const comment = start === end ? text.slice(spanOf(section.key).end + 1, lineEnd) : text.slice(end, lineEnd);
  return [{ start: spanOf(section.key).end, end: lineEnd, text: `:${comment}\n${indent}  ${line}` }];
}

function withNames(declared: unknown): unknown {
  if (!isRecord(declared)) return declared;
  return Object.fromEntries(Object.entries(declared).map(([name, range]) => [toPackName(name), range]));
}

function entry(name: string, range: string): string {
  return `${quoteYaml(name)}: ${quoteYaml(range)}`;
}
