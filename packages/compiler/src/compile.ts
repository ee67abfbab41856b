import { basename } from "node:path";
import { groupBy, sum } from "@skillpress/model/collections";
import { countSeverity, type Diagnostic, diagnostic, FILE_START, sortDiagnostics } from "@skillpress/model/diagnostic";
import { MANIFEST_FORMAT, type Manifest, TOKENIZER } from "@skillpress/model/formats/manifest";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import { compareText } from "@skillpress/model/text";
import type { CompileOptions, CompileResult } from "./api.ts";
import { compileFiles } from "./compile-files.ts";
import { loadSettings } from "./config/load-settings.ts";
import { Corpus } from "./discover/corpus.ts";
import { setOutputAside } from "./discover/output-folder.ts";
import { diskVolume, memoryVolume, realRoot } from "./discover/volume.ts";
import { emit } from "./emit/emit.ts";
import { gatherSources } from "./link/gather-sources.ts";
import { type Graph, link } from "./link/link.ts";
import { ownNode } from "./link/node.ts";
import { qualityScorer } from "./link/quality.ts";
import { toAtom } from "./link/to-atom.ts";
import { PASSES } from "./lower/parsed-file.ts";
import { availableParser, createProcessor } from "./parse/processor.ts";
import { UnitReader } from "./read-units.ts";

const NO_SOURCES = diagnostic(
  "warning",
  { file: ".", ...FILE_START },
  {
    rule: "input/no-sources",
    message: "There is nothing to compile: no Markdown here, or only drafts and ignored files.",
    hint: "Add a skill, such as skills/my-skill/SKILL.md. `--left-out` lists what was passed over.",
  },
);

/** Compiles a repo, or files in memory, into artifacts. It writes nothing, and returns faults as diagnostics. */
export function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return compileFor(undefined, options);
}

/** `out` is the real path of the folder that the artifacts are meant for. */
export async function compileFor(out: string | undefined, options: CompileOptions): Promise<CompileResult> {
  const { onProgress, remarkPlugins = [] } = options;
  onProgress?.({ stage: "discover" });
  const root = options.files ? undefined : realRoot(options.root ?? ".");
  const corpus = new Corpus(root === undefined ? memoryVolume(options.files ?? {}) : diskVolume(root));
  const config = await loadSettings((path) => corpus.read(path), basename(root ?? options.root ?? "pack"), options);
  const { settings } = config;
  const { pack, sectionTokens, ceilings } = settings;
  corpus.arrange(settings);
  if (root !== undefined && out !== undefined) setOutputAside(corpus, root, out);

  const hasPlugins = remarkPlugins.length > 0;
  const parser = await availableParser(hasPlugins ? "remark" : settings.parser);
  const processor = await createProcessor(parser, [...PASSES, ...remarkPlugins]);
  const reader = new UnitReader(corpus, pack.name, (jobs) =>
    compileFiles(jobs, {
      settings: { sectionTokens, ceilings },
      parser,
      processor,
      workers: hasPlugins ? 0 : options.workers,
      onProgress: (done, total) => onProgress?.({ stage: "parse", done, total }),
    }),
  );
  const units = await reader.readAll();
  onProgress?.({ stage: "link" });
  const graph = await link(units, reader);
  const compiled = new Set(graph.nodes.map(({ file }) => file));
  const sources = gatherSources(graph, compiled, corpus);
  const manifest = toManifest(graph, pack);

  const found: Diagnostic[] = [...config.diagnostics, ...corpus.diagnostics, ...graph.diagnostics];
  const diagnostics = sortDiagnostics(graph.files.length > 0 ? found : [...found, NO_SOURCES]);
  const [errors, warnings] = [countSeverity(diagnostics, "error"), countSeverity(diagnostics, "warning")];
  const ok = errors === 0 && !(options.strict && warnings > 0);
  onProgress?.({ stage: "emit" });
  const projections = new Map(graph.nodes.map(({ id, draft }) => [id, draft.projections.text]));
  const terms = graph.nodes.map(({ draft }) => draft.terms);
  const emitted =
    ok || options.keepGoing
      ? emit({ pack, manifest, projections, terms, sources, indexBudget: settings.indexBudget })
      : undefined;
  const leftOut = corpus
    .leftOut()
    .filter(({ path }) => !sources.has(path))
    .sort((a, b) => compareText(a.path, b.path));
  return {
    ok,
    diagnostics,
    leftOut,
    manifest: emitted && manifest,
    artifacts: emitted?.artifacts ?? new Map(),
    summary: {
      name: pack.name,
      version: pack.version,
      parser,
      atoms: manifest.atoms.length,
      roles: Object.fromEntries(
        [...groupBy(manifest.atoms, ({ role }) => role)].map(([role, atoms]) => [role, atoms.length]),
      ),
      edges: sum(manifest.atoms, ({ edges }) => edges.length),
      files_compiled: compiled.size,
      files_copied: sources.size - compiled.size,
      files_left_out: leftOut.length,
      index_tokens: emitted?.indexTokens ?? 0,
      corpus_tokens: sum(manifest.atoms, ({ role, tokens }) => (role === "section" ? 0 : tokens.full)),
      errors,
      warnings,
    },
  };
}

function toManifest({ nodes, diagnostics }: Graph, { name, version }: PackInfo): Manifest {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const score = qualityScorer(diagnostics);
  return {
    format: MANIFEST_FORMAT,
    name,
    version,
    tokenizer: TOKENIZER,
    atoms: nodes.map((node) => toAtom(node, byId, name, score(node))),
    files: [...new Set(nodes.map(({ file }) => file))]
      .map((file) => ({ path: file.unit.path, atom: ownNode(file).id, anchors: Object.fromEntries(file.unit.anchors) }))
      .sort((a, b) => compareText(a.path, b.path)),
  };
}
