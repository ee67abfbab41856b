import type { LineRange, Role, Routing } from "@skillpress/model/atom";
import type { FileReport } from "@skillpress/model/diagnostic";
import { sha256 } from "@skillpress/model/hash";
import { type Kind, kindFields } from "@skillpress/model/kinds";
import type { TokenCounter } from "@skillpress/model/tokens";
import type { Projectable } from "../projections/projectable.ts";
import { addBodyFields } from "./body-fields.ts";
import { findSections, type Section } from "./find-sections.ts";
import { inferKind } from "./infer-kind.ts";
import { LineTokens } from "./line-tokens.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { readDeclaration } from "./read-declaration.ts";
import type { AtomDraft, Declaration } from "./unit.ts";
import { partOf, textOf } from "./values.ts";

/** An atom with its text, ready to be projected. */
export interface LoweredAtom extends Omit<AtomDraft, "projections" | "terms"> {
  content: Pick<Projectable, "source" | "parentTitle" | "body" | "bodyTokens" | "blocks">;
}

interface LowerOptions {
  role: Role;
  /** What the file is called by its path. */
  pathName: string;
  sectionTokens: number;
  /** The SHA-256 of the file's text, if it is at hand. */
  textHash?: string;
  /** For a host's rule, when it applies. */
  rule?: Routing;
}

const KIND_BY_ROLE: Partial<Record<Role, Kind>> = { skill: "method", agent: "persona", command: "method" };

/** Turns a parsed file into its own atom, followed by its sections. */
export function lowerFile(
  file: ParsedFile,
  options: LowerOptions,
  counter: TokenCounter,
  report: FileReport,
): LoweredAtom[] {
  const { role } = options;
  const declared = readDeclaration(file.header, role, report);
  if (role === "atom") addBodyFields(declared, file.blocks);
  const name = takeName(file, declared, options);
  if (options.rule) {
    declared.kind ??= "rule";
    declared.routing = { ...declared.routing, ...options.rule };
  }
  const tokens = new LineTokens(file.lines, file.blocks, counter);
  const sections = findSections(file, name, options.sectionTokens, tokens, report);

  if (file.cards.length > 0) {
    const index = partOf(file.header, "index").value;
    const cardsSayAll =
      Array.isArray(index) && index.length === file.cards.length && file.cards.every(({ isWhole }) => isWhole);
    if (cardsSayAll) dropField(declared, "index");
  }
  if (declared.description === undefined && role === "document") {
    declared.description = textOf(partOf(file.header, "subject").value);
    if (declared.description) dropField(declared, "subject");
  }
  const own: LoweredAtom = {
    role,
    kind: declared.kind ?? KIND_BY_ROLE[role] ?? inferKind(name, file.blocks, { fileTitle: name }),
    name,
    nameAt: partOf(file.header, "name").value ? file.header.at("name") : undefined,
    lines: [1, file.lines.count],
    declared,
    cards: file.cards.map(({ card }) => card).filter(({ anchor }) => !file.anchors.has(anchor)),
    contentHash: options.textHash ?? sha256(file.lines.text),
    content: { source: file.path, ...textOfLines(file, bodyLines(file), tokens), blocks: file.blocks },
  };
  return [own, ...sections.map((section) => lowerSection(file, section, { name, role }, tokens, report))];
}

function dropField(declared: Declaration, name: string): void {
  declared.fields = declared.fields.filter((field) => field.name !== name);
}

/** The name heads the projections, so the field that gave it is not repeated. */
function takeName({ header, blocks }: ParsedFile, declared: Declaration, { role, pathName }: LowerOptions): string {
  if (role === "command") return pathName;
  const isHosted = role === "skill" || role === "agent";
  const kindsOwn = declared.kind && !isHosted ? kindFields(declared.kind) : [];
  for (const key of isHosted ? ["name"] : ["title", "name"]) {
    const name = kindsOwn.includes(key) ? undefined : textOf(partOf(header, key).value);
    if (name === undefined) continue;
    dropField(declared, key);
    return name;
  }
  const heading = blocks.find((block) => block.type === "heading");
  const isTitle = heading && (heading.depth === 1 || (role === "document" && heading === blocks[0]));
  return (!isHosted && isTitle && heading.prose) || pathName;
}

/** Everything outside the frontmatter, including a comment above it. */
function bodyLines({ lines, frontmatter }: ParsedFile): LineRange[] {
  const [first, last] = frontmatter?.range.lines ?? [1, 0];
  const stretches: LineRange[] = [
    [1, first - 1],
    [last + 1, lines.count],
  ];
  return stretches
    .filter(([from, to]) => from <= to)
    .map((range) => lines.trim(range))
    .filter((range) => !lines.isBlank(range[0]));
}

function textOfLines(
  { lines }: ParsedFile,
  ranges: LineRange[],
  tokens: LineTokens,
): Pick<Projectable, "body" | "bodyTokens"> {
  const only = ranges.length === 1 ? ranges[0] : undefined;
  return {
    body: ranges.map((range) => lines.slice(range)).join("\n\n"),
    bodyTokens: only && (() => tokens.count(only)),
  };
}

function lowerSection(
  file: ParsedFile,
  section: Section,
  { name: fileName, role }: Pick<LoweredAtom, "name" | "role">,
  tokens: LineTokens,
  report: FileReport,
): LoweredAtom {
  const { title, slug, anchor, lines, cards, blocks, declaration } = section;
  const declared = declaration ? readDeclaration(declaration, "section", report) : { tags: [], edges: [], fields: [] };
  addBodyFields(declared, blocks.slice(1));
  const { body, bodyTokens } = textOfLines(file, [lines, ...borrowedDefinitions(file, lines)], tokens);
  const setting = { role, fileTitle: fileName, within: section.within };
  return {
    role: "section",
    kind: declared.kind ?? (cards.length > 0 ? "pattern" : inferKind(title, blocks, setting)),
    name: title,
    slug,
    anchor,
    lines,
    declared,
    cards,
    contentHash: sha256(file.lines.slice(lines)),
    content: {
      source: anchor ? `${file.path}#${anchor}` : file.path,
      parentTitle: section.within ? `${fileName} › ${section.within}` : fileName,
      body,
      bodyTokens,
      blocks,
    },
  };
}

/** The link and footnote definitions that a section uses from elsewhere in its file. */
function borrowedDefinitions({ definitions: { byLabel, uses }, lines }: ParsedFile, section: LineRange): LineRange[] {
  if (uses.length === 0) return [];
  const borrowed = new Set<LineRange>();
  // A footnote may use a definition in turn, so the list grows as it is walked.
  const ranges = [section];
  for (const [first, last] of ranges) {
    for (const { label, line } of uses) {
      const definition = line >= first && line <= last ? byLabel.get(label) : undefined;
      if (!definition || borrowed.has(definition) || (definition[0] >= section[0] && definition[0] <= section[1]))
        continue;
      borrowed.add(definition);
      if (label.startsWith("^")) ranges.push(definition);
    }
  }
  return [...borrowed].map((range) => lines.trim(range));
}
