import { type Analysis, type Graph, ownDraft } from "@skillpress/compiler/compile";
import { type ParsedFile, parseFile, readFrontmatter, readText, type YamlMapping } from "@skillpress/compiler/markdown";
import type { Corpus, Place } from "@skillpress/compiler/repo";
import type { Role } from "@skillpress/model/atom";
import { type Diagnostic, FileReport } from "@skillpress/model/diagnostic";
import type { ExtensionName, TargetName } from "./options.ts";

/** A Markdown file of the repo, compiled or not. Drafts, and copies of other files, are not checked. */
export interface CheckedFile extends ParsedFile {
  /** Absent for a file that is not compiled, such as a README. */
  role?: Role;
  place: Place;
  /** The frontmatter's values. Empty when there is none, or it cannot be read. */
  data: YamlMapping["data"];
  bytes: Uint8Array;
  /** What reading it found. For a compiled file, the compiler reports these itself. */
  readingFaults: Diagnostic[];
}

export interface Repo extends Pick<Analysis, "settings" | "processor"> {
  /** By path, in byte order. */
  files: ReadonlyMap<string, CheckedFile>;
  corpus: Corpus;
  graph: Graph;
  targets: ReadonlySet<TargetName>;
  expectExtensions: ReadonlySet<ExtensionName>;
  allowExtra: ReadonlySet<string>;
  /** Whether it can be told which files are executable: not in memory, nor on Windows. */
  hasModes: boolean;
}

/** Whether a user gets the file: it is compiled, or lies in a skill's folder. */
export function isShipped({ role, place }: CheckedFile): boolean {
  return role !== undefined || place.skill !== undefined;
}

/** A file as the compiler parsed it. */
export type Reading = ParsedFile & Pick<CheckedFile, "readingFaults">;

export async function loadRepo(
  { corpus, graph, processor, settings }: Analysis,
  choices: Pick<Repo, "targets" | "expectExtensions" | "allowExtra" | "hasModes">,
  readings: ReadonlyMap<string, Reading>,
): Promise<Repo> {
  const roles = new Map(graph.files.map((file) => [file.unit.path, ownDraft(file).role]));
  const aliases = new Set(graph.files.flatMap((file) => file.aliases.map(({ path }) => path)));
  const files = new Map<string, CheckedFile>();
  for (const path of corpus.paths()) {
    const [place, role] = [corpus.place(path), roles.get(path)];
    const bytes = place.role && !aliases.has(path) ? corpus.read(path) : undefined;
    const reading = bytes && (readings.get(path) ?? (await read(path, bytes, role, processor)));
    if (reading) files.set(path, { ...reading, role, place, data: reading.frontmatter?.data ?? {}, bytes });
  }
  return { files, corpus, graph, settings, processor, ...choices };
}

async function read(
  path: string,
  bytes: Uint8Array,
  role: Role | undefined,
  processor: Analysis["processor"],
): Promise<Reading | undefined> {
  const report = new FileReport(path);
  const { lines, usable } = readText(bytes, report);
  if (!usable) return undefined;
  const expected = role === "skill" || role === "agent";
  const found = readFrontmatter(lines, { expected, severity: "warning", consequence: "It is taken for text." }, report);
  const parsed = await parseFile(processor, lines, found === "unreadable" ? undefined : found, report);
  return { ...parsed, readingFaults: report.diagnostics };
}
