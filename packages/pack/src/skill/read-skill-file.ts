import { textOf } from "@skillpress/compiler/markdown";
import { applyFixes, type Edit } from "@skillpress/model/apply-edits";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, FILE_START, type Location } from "@skillpress/model/diagnostic";
import { inspect } from "@skillpress/rules/engine/inspect";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import type { CheckOptions } from "@skillpress/rules/options";
import { RULES } from "@skillpress/rules/registry";
import type { CheckedFile } from "@skillpress/rules/repo";
import { parseDocument } from "yaml";

/** Their fixes only put quotes round what the author typed. */
const MENDED = ["frontmatter/unquoted-value", "frontmatter/comment-in-value"];
const REFUSED = [
  "frontmatter/unquoted-value",
  "frontmatter/invalid-yaml",
  "frontmatter/unclosed",
  "frontmatter/not-first",
  "frontmatter/duplicate-key",
  "skill/missing-name",
  "skill/invalid-name",
  "skill/missing-description",
  "skill/description-too-long",
  "skill/compatibility-too-long",
  "skill/invalid-value",
  "host/rejected-key",
  "host/reserved-name",
  "host/angle-brackets",
];

export interface SkillFile {
  /** UTF-8 without a BOM, with the values quoted that YAML would misread. */
  content: Uint8Array;
  name?: string;
  description?: string;
  /** Why claude.ai would refuse it. */
  faults: Diagnostic[];
  locate(key: string): Location;
}

/** A SKILL.md as it is shipped. */
export async function readSkillFile(path: string, original: Uint8Array): Promise<SkillFile> {
  const { text, encoding } = decodeText(original);
  const utf8 = encoding === "utf-8" ? original : Buffer.from(text);
  const first = await examine(path, utf8);
  const fixes = [...first.fixes, ...(first.file ? quoteNumbers(first.file) : [])];
  const content = fixes.length > 0 ? applyFixes(utf8, fixes) : utf8;
  const { file, faults } = fixes.length > 0 ? await examine(path, content) : first;
  return {
    content,
    name: textOf(file?.data.name),
    description: textOf(file?.data.description),
    faults,
    locate: (key) => ({ ...(file?.header.at(key) ?? FILE_START), file: path }),
  };
}

async function examine(
  path: string,
  content: Uint8Array,
): Promise<{ file?: CheckedFile; faults: Diagnostic[]; fixes: Edit[][] }> {
  const options: CheckOptions = {
    files: { [path]: content },
    targets: ["claude-upload"],
    rules: [...MENDED, ...REFUSED],
  };
  const { analysis, readings } = await readRepo(options);
  const { repo, faults, suppressed } = await inspect(analysis, options, RULES, readings);
  // A comment quiets `check`, but no destination.
  const found = [...faults.map(({ diagnostic }) => diagnostic), ...suppressed];
  return {
    file: repo.files.get(path),
    faults: found.filter(({ rule }) => REFUSED.includes(rule)),
    fixes: faults.flatMap(({ diagnostic, fix }) => (fix && MENDED.includes(diagnostic.rule) ? [fix] : [])),
  };
}

/** To YAML, `name: 2048` is a number, and hosts want text. */
function quoteNumbers({ data, header, lines }: CheckedFile): Edit[][] {
  return ["name", "description"].flatMap((key) => {
    const typed = data[key];
    if (typeof typed !== "string" || !/^[\w.+-]+$/.test(typed)) return [];
    const { line, column } = header.at(key);
    const start = lines.offset(line) + column - 1;
    const isNumber = lines.text.startsWith(typed, start) && typeof parseDocument(typed).toJS() === "number";
    return isNumber ? [[{ start, end: start + typed.length, text: `"${typed}"` }]] : [];
  });
}
