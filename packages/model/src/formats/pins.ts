import { parseDocument } from "yaml";
import type { Atom } from "../atom.ts";
import { append, groupBy, isRecord, sum, uniqueBy } from "../collections.ts";
import { SkillpressError } from "../error.ts";
import { foldCase } from "../ids.ts";
import { cutFrontmatter } from "../markdown/frontmatter.ts";
import { compareText, plural } from "../text.ts";
import { type Manifest, refuseNewerFormat } from "./manifest.ts";
import { quoteYaml } from "./yaml-scalar.ts";

const PIN_FORMAT = 1;

export interface Pin {
  /** A card's anchor, or the id of an atom that has no card. */
  anchor: string;
  file: string;
  id: string;
  /** At the `full` level. */
  tokens: number;
  hash: string;
}

export interface PinnedManifest {
  pack: string;
  version: string;
  pins: readonly Pin[];
  /** Further frontmatter, such as tracking fields. */
  header?: Record<string, unknown>;
}

export function toPin(atom: Atom): Pin {
  const { id, source, tokens, content_hash } = atom;
  return { anchor: cardAnchor(atom) ?? id, file: source.path, id, tokens: tokens.full, hash: content_hash };
}

/** The cards on a file's own atom are those that name no section. */
function cardAnchor({ role, cards }: Atom): string | undefined {
  return role === "section" ? cards?.[0]?.anchor : undefined;
}

/** Looks up an anchor, `path#anchor`, a path or an id. It gives several atoms where several files share the anchor. */
export function findPinnable({ atoms }: Pick<Manifest, "atoms">): (typed: string) => Atom[] {
  const exact = new Map<string, Atom[]>();
  const folded = new Map<string, Atom[]>();
  const cardFiles = new Set(atoms.filter(({ cards }) => cards?.length).map(({ source }) => source.path));
  for (const atom of atoms) {
    const { path } = atom.source;
    const card = cardAnchor(atom);
    const anchor = cardFiles.has(path) ? card : atom.source.anchor;
    const spellings = [atom.id, card, anchor && `${path}#${anchor}`, atom.role !== "section" && path];
    for (const spelling of new Set(spellings)) {
      if (!spelling) continue;
      append(exact, spelling, atom);
      append(folded, foldCase(spelling), atom);
    }
  }
  return (typed) => {
    const tidy = typed
      .trim()
      .replace(/^\[ref:(.*)\]$/, (_, inner: string) => inner.trim())
      .replaceAll("\\", "/")
      .replace(/^(?:#|\.\/)/, "");
    return exact.get(typed) ?? exact.get(tidy) ?? folded.get(foldCase(tidy)) ?? [];
  };
}

/** Each atom once, by file and then anchor. */
export function orderPins(pins: readonly Pin[]): Pin[] {
  return uniqueBy(pins, ({ id }) => id).sort((a, b) => compareText(a.file, b.file) || compareText(a.anchor, b.anchor));
}

export function writePins({ pack, version, pins, header }: PinnedManifest): string {
  const ordered = orderPins(pins);
  const fields = Object.entries({ ...header, pin_format: PIN_FORMAT, pack, pack_version: version })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${/^\w+$/.test(key) ? key : quoteYaml(key)}: ${quoteYaml(value as string | object)}`);
  const total = sum(ordered, ({ tokens }) => tokens);
  const blocks = [
    ["---", ...fields, "---"].join("\n"),
    "# Pinned baseline",
    "These anchors are the mandatory baseline: load all of them before any task. A task may add more.\n" +
      "`skillpress resolve --pins FILE --print` prints them, and `skillpress pin --verify FILE` checks them.",
    `${plural(ordered.length, "anchor")}, ${plural(total, "token")}.`,
    ...[...groupBy(ordered, ({ file }) => file)].flatMap(([file, group]) => [
      `## ${code(file)}`,
      group.map(writeItem).join("\n"),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function writeItem({ anchor, id, tokens, hash }: Pin): string {
  return `- ${code(anchor)}: ${tokens} tokens, ${anchor === id ? "" : `${code(id)}, `}${code(hash)}`;
}

/** Percent-encodes only what a code span cannot hold, or a formatter would change. */
function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]|%(?=[\dA-F]{2})|[^\S ]|^ | $| (?= )/gu, encodeURIComponent)}\``;
}

function uncode(text: string): string {
  return text.replace(/(?:%[\dA-F]{2})+/g, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

const BULLET = /^ {0,3}(?:[-*+]|\d+[.)])\s+/;
const HEADING = /^ {0,3}#{1,6}\s/;
const CONFLICT = /^(?:<{7}|>{7})(?: |$)/;
const ITEM = /^`([^`]+)`: (\d+) tokens, (?:`([^`]+)`, )?`(sha256:[\da-f]+)`/;

/** `file` names the text in errors. */
export function readPins(text: string, file: string): Required<PinnedManifest> {
  const lines = text.replace(/^\ufeff+/, "").split(/\r\n?|\n/);
  const conflict = lines.findIndex((line) => CONFLICT.test(line));
  if (conflict >= 0) throw invalidPins(file, conflict + 1, "a merge conflict is unresolved");
  const { yaml = "", close = 0 } = cutFrontmatter(lines.map((line) => line.trimEnd()).join("\n")) ?? {};
  const { pin_format, pack, pack_version, ...header } = readHeader(yaml, file);
  refuseNewerFormat(file, Number(pin_format), PIN_FORMAT);
  if (typeof pack !== "string" || typeof pack_version !== "string") {
    throw invalidPins(file, 1, "the frontmatter lacks `pack` or `pack_version`");
  }

  const pins: Pin[] = [];
  let source: string | undefined;
  for (const { line, block } of unwrap(lines, close)) {
    if (HEADING.test(block)) {
      source = /^#+ `([^`]+)`/.exec(block)?.[1];
      continue;
    }
    const [, anchor, tokens, id = anchor, hash] = ITEM.exec(block.replace(BULLET, "")) ?? [];
    if (source && anchor && id && hash) {
      pins.push({ anchor: uncode(anchor), file: uncode(source), id: uncode(id), tokens: Number(tokens), hash });
    } else if (block.includes("sha256:") || (source && BULLET.test(block))) {
      throw invalidPins(file, line, "this is not an anchor with its tokens and hash, under its file's heading");
    }
  }
  return { pack, version: pack_version, pins, header };
}

function readHeader(yaml: string, file: string): Record<string, unknown> {
  // All scalars stay text, so that a commit such as 12e4567 survives.
  const document = parseDocument(yaml, { schema: "failsafe" });
  const [error] = document.errors;
  if (error && /^pin_format:/m.test(yaml)) {
    throw invalidPins(file, (error.linePos?.[0].line ?? 0) + 1, "the frontmatter is not valid YAML");
  }
  const header: unknown = error ? undefined : document.toJS();
  if (isRecord(header) && /^[1-9]\d*$/.test(String(header.pin_format))) return header;
  throw new SkillpressError("not-pins", `${file} is not a pinned manifest: it has no \`pin_format\` in frontmatter.`, {
    hint: "`skillpress pin --out FILE` writes one.",
  });
}

/** Headings, list items and paragraphs, each on one line however it was wrapped. */
function unwrap(lines: readonly string[], start: number): { line: number; block: string }[] {
  const blocks: { line: number; block: string }[] = [];
  let open: (typeof blocks)[number] | undefined;
  for (let index = start; index < lines.length; index++) {
    const text = (lines[index] as string).trim().replace(/[ \t]+/g, " ");
    if (text === "" || BULLET.test(text) || HEADING.test(text)) open = undefined;
    if (text === "") continue;
    if (open) open.block += ` ${text}`;
    else blocks.push({ line: index + 1, block: text });
    open = HEADING.test(text) ? undefined : blocks.at(-1);
  }
  return blocks;
}

function invalidPins(file: string, line: number, cause: string): SkillpressError {
  return new SkillpressError("invalid-pins", `${file}:${line}: ${cause}.`, {
    hint: "Undo the edit, or delete the file and run `skillpress pin` again.",
    details: { file, line },
  });
}
