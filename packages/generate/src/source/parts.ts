import { type Analysis, type Graph, ownDraft } from "@skillpress/compiler/compile";
import type { YamlMapping, YamlValue } from "@skillpress/compiler/markdown";
import { baseName, folderOf, pathBelow } from "@skillpress/compiler/repo";
import { FILE_START, type Location } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import { headerOf } from "./headers.ts";

export type PartRole = "skill" | "agent" | "command" | "rule";

/** A file that a host loads by itself. */
export interface Part {
  role: PartRole;
  path: string;
  /** It, and its identical copies. */
  paths: string[];
  name: string;
  /** The folders below `commands/` that hold a command. */
  group: string[];
  /** For a rule: the globs of its files. One with neither waits to be asked for. */
  applies?: "always" | string[];
  /** For a part that is not Markdown: its body, below as many empty lines as stand above that in its file. */
  text?: string;
  data: Record<string, YamlValue>;
  /** Each key's lines as they were typed. Empty if a strict host would misread any of them. */
  typed: Map<string, string>;
  /** The first line below the frontmatter. */
  bodyLine: number;
  at(key?: string): Location;
}

type File = Graph["files"][number];

const SUFFIX = /(?:\.(?:agent|prompt|instructions))?\.(?:md|markdown|mdc)$/i;

/** Best claim to its name first. */
export function readParts(analysis: Analysis): Part[] {
  const { graph } = analysis;
  const sound = new Set(graph.nodes.map(({ file }) => file));
  return graph.files.flatMap((file) => {
    const role = sound.has(file) ? roleOf(file) : undefined;
    return role ? readPart(file, role, analysis) : [];
  });
}

function roleOf(file: File): PartRole | undefined {
  const { role, declared } = ownDraft(file);
  if (role === "skill" || role === "agent" || role === "command") return role;
  return declared.routing?.host_rule ? "rule" : undefined;
}

function readPart(file: File, role: PartRole, analysis: Analysis): Part {
  const { path } = file.unit;
  const { lines, frontmatter: header, faults } = headerOf(analysis, path, role === "skill" || role === "agent");
  const isSound = !faults.some(({ rule }) => rule.startsWith("frontmatter/"));
  const { roleFolder } = file.place;
  const { name, declared } = ownDraft(file);
  const { always, globs } = (declared.routing?.triggers ?? {}) as { always?: true; globs?: string[] };
  return {
    role,
    path,
    paths: [path, ...file.aliases.map((alias) => alias.path)],
    name: role === "skill" || role === "agent" ? name : baseName(path).replace(SUFFIX, ""),
    group: role === "command" && roleFolder ? pathBelow(roleFolder, folderOf(path)).split("/").filter(Boolean) : [],
    applies: always || globs?.some((glob) => /^\*\*(?:\/\*)?$/.test(glob)) ? "always" : globs,
    data: header?.data ?? {},
    typed: header && isSound ? typedKeys(header, header.range.close, lines) : new Map(),
    bodyLine: header ? header.range.lines[1] + 1 : 1,
    at: (key) => ({ ...(header && key && key in header.data ? header.locateKey(key) : FILE_START), file: path }),
  };
}

function typedKeys({ data, locateKey }: YamlMapping, close: number, lines: Lines): Map<string, string> {
  const starts = Object.keys(data).map((key) => ({ key, ...locateKey(key) }));
  starts.sort((a, b) => a.line - b.line);
  // A key in braces has no lines of its own, and an alias needs the key that holds its anchor.
  const hasAnchor = /[:-] +&\S/.test(lines.slice([1, close]));
  if (hasAnchor || starts.some(({ column }) => column !== 1)) return new Map();
  const end = (index: number): number => lines.offset(starts[index + 1]?.line ?? close);
  return new Map(starts.map(({ key, line }, index) => [key, lines.text.slice(lines.offset(line), end(index))]));
}

/** Also the text of a part whose lines have been edited in place. */
export function bodyOf(text: string, { bodyLine }: Pick<Part, "bodyLine">): string {
  return text.slice(new Lines(text).offset(bodyLine));
}
