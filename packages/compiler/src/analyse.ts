import { basename } from "node:path";
import { type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import type { Pin } from "@skillpress/model/formats/pins";
import type { CompileOptions, ParserName } from "./api.ts";
import { atomTally, countAtomsIfMany } from "./atom-count.ts";
import type { AtomCache } from "./cache/atom-cache.ts";
import type { UnitCache } from "./cache/unit-cache.ts";
import type { FileSettings } from "./compile-file.ts";
import { compileFiles } from "./compile-files.ts";
import { loadSettings } from "./config/load-settings.ts";
import { findMisnamedFiles } from "./config/misnamed-files.ts";
import type { Settings } from "./config/settings.ts";
import { Corpus } from "./discover/corpus.ts";
import { setOutputAside, sourceVolume } from "./discover/output-folder.ts";
import { memoryVolume, realRoot, type Volume } from "./discover/volume.ts";
import type { BuildFiles } from "./emit/build-files.ts";
import { checkVersions } from "./installed/check-versions.ts";
import { type Installed, loadInstalled } from "./installed/load-installed.ts";
import { type Graph, link } from "./link/link.ts";
import { linkPinSets } from "./link/pin-sets.ts";
import { PASSES } from "./lower/parsed-file.ts";
import { availableParser, createProcessor, type MarkdownProcessor } from "./parse/processor.ts";
import { type RunJobs, sourcePaths, UnitReader } from "./read-units.ts";
import { Workers } from "./workers.ts";

const USUAL_FILE_BYTES = 6000;

const NO_SOURCES = diagnostic(
  "warning",
  { file: ".", ...FILE_START },
  {
    rule: "input/no-sources",
    message: "There is nothing to compile: no Markdown here, or only drafts and ignored files.",
    hint: "Add a skill, such as skills/my-skill/SKILL.md. `--left-out` lists what was passed over.",
  },
);

/** A repo, read and linked: what both a build and a check start from. */
export interface Analysis {
  corpus: Corpus;
  settings: Settings;
  parser: ParserName;
  processor: MarkdownProcessor;
  graph: Graph;
  /** By name. Only a build has their token counts. */
  pinSets: Map<string, Pin[]>;
  /** Besides the corpus's own, which grow as its files are read. */
  diagnostics: Diagnostic[];
}

/** What a caller already has at hand. */
export interface Given {
  /** Read instead of `options.root`, which then only names it. */
  volume?: Volume;
  /** The real path of `volume`, if it is a whole repo on disk. */
  root?: string;
  installed?: Installed;
  units?: UnitCache;
  atomCache?: AtomCache;
  files?: BuildFiles;
}

/**
 * `out` is the real path of the folder that artifacts are meant for, which holds no sources. A check passes
 * `shortcuts`, to skip what only artifacts need.
 */
export async function analyse(
  options: CompileOptions,
  out?: string,
  shortcuts?: Partial<FileSettings>,
  given: Given = {},
): Promise<Analysis> {
  const { onProgress, remarkPlugins = [] } = options;
  onProgress?.({ stage: "discover" });
  const root = options.files || given.volume ? given.root : realRoot(options.root ?? ".");
  const corpus = new Corpus(
    given.volume ?? (root === undefined ? memoryVolume(options.files ?? {}) : sourceVolume(root, out)),
  );
  const config = await loadSettings((path) => corpus.read(path), basename(root ?? options.root ?? "pack"), options);
  const { settings } = config;
  const { pack, sectionTokens, ceilings } = settings;
  corpus.arrange(settings);
  const misnamed = findMisnamedFiles(corpus.paths());
  if (root !== undefined && out !== undefined) setOutputAside(corpus, root, out);

  const hasPlugins = remarkPlugins.length > 0;
  const parser = await availableParser(hasPlugins ? "remark" : settings.parser);
  const workers = new Workers(parser, hasPlugins || shortcuts?.inspect ? 0 : options.workers);
  // They take as long to start as the sources take to read.
  if (given.units?.isEmpty ?? true) workers.prepareFor(USUAL_FILE_BYTES * sourcePaths(corpus).length);
  const processor = await createProcessor(parser, [...PASSES, ...remarkPlugins]);
  const fileSettings = { sectionTokens, ceilings, ...shortcuts };
  const run: RunJobs = async (jobs) => {
    await countAtomsIfMany(jobs, fileSettings, processor);
    return compileFiles(jobs, {
      settings: fileSettings,
      processor,
      workers,
      onProgress: (done, total) => onProgress?.({ stage: "parse", done, total }),
    });
  };
  const reader = new UnitReader(corpus, pack.name, given.units?.around(run, { ...fileSettings, parser }) ?? run);
  const units = await reader.readAll().finally(() => workers.dismiss());
  units.forEach(atomTally());
  onProgress?.({ stage: "link" });
  const installed = given.installed ?? (await loadInstalled(corpus.volume));
  const graph = await link(units, reader, { installed: installed.packs, declared: Object.keys(pack.dependencies) });
  const { pinSets, diagnostics: pinFaults } = linkPinSets(graph, settings);
  const diagnostics = [
    ...config.diagnostics,
    ...misnamed,
    ...installed.diagnostics,
    ...checkVersions(installed.packs, pack.dependencies),
    ...graph.diagnostics,
    ...pinFaults,
    ...(graph.files.length > 0 ? [] : [NO_SOURCES]),
  ];
  return { corpus, settings, parser, processor, graph, pinSets, diagnostics };
}
