import type { Analysis } from "@skillpress/compiler/analyse";
import type { Corpus } from "@skillpress/compiler/discover/corpus";
import type { Place } from "@skillpress/compiler/discover/place";
import type { Graph } from "@skillpress/compiler/link/link";
import { ownDraft } from "@skillpress/compiler/link/node";
import { type ParsedFile, parseFile } from "@skillpress/compiler/lower/parsed-file";
import { readFrontmatter } from "@skillpress/compiler/parse/frontmatter";
import { readText } from "@skillpress/compiler/parse/read-text";
import type { YamlMapping } from "@skillpress/compiler/parse/yaml-mapping";
import type { Role } from "@skillpress/model/atom";
import { type Diagnostic, FileReport } from "@skillpress/model/diagnostic";
import type { CheckOptions, ExtensionName, TargetName } from "./options.ts";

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

export interface Repo {
  /** By path, in byte order. */
  files: ReadonlyMap<string, CheckedFile>;
  corpus: Corpus;
  graph: Graph;
  targets: ReadonlySet<TargetName>;
  expectExtensions: ReadonlySet<ExtensionName>;
  allowExtra: ReadonlySet<string>;
}

export async function loadRepo({ corpus, graph, processor }: Analysis, options: CheckOptions): Promise<Repo> {
  const roles = new Map(graph.files.map((file) => [file.unit.path, ownDraft(file).role]));
  const aliases = new Set(graph.files.flatMap((file) => file.aliases.map(({ path }) => path)));
  const files = new Map<string, CheckedFile>();
  for (const path of corpus.paths()) {
    const [place, role] = [corpus.place(path), roles.get(path)];
    const bytes = place.role && !aliases.has(path) ? corpus.read(path) : undefined;
    if (!bytes) continue;
    const report = new FileReport(path);
    const { lines, usable } = readText(bytes, report);
    if (!usable) continue;
    const expected = role === "skill" || role === "agent";
    const read = readFrontmatter(
      lines,
      { expected, severity: "warning", consequence: "It is taken for text." },
      report,
    );
    const parsed = await parseFile(processor, lines, read === "unreadable" ? undefined : read, report);
    files.set(path, {
      ...parsed,
      role,
      place,
      data: parsed.frontmatter?.data ?? {},
      bytes,
      readingFaults: report.diagnostics,
    });
  }
  return {
    files,
    corpus,
    graph,
    targets: new Set(options.targets?.length ? options.targets : ["spec"]),
    expectExtensions: new Set(options.expectExtensions),
    allowExtra: new Set(options.allowExtra),
  };
}
