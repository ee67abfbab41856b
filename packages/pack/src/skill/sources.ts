import type { Analysis } from "@skillpress/compiler/compile";
import { PathFinder } from "@skillpress/compiler/links";
import {
  availableParser,
  type Citation,
  createProcessor,
  type MarkdownProcessor,
  parseFile,
  readFrontmatter,
  readText,
  TREE_READERS,
} from "@skillpress/compiler/markdown";
import {
  ancestors,
  Corpus,
  childPath,
  folderOf,
  holdsPrivateKey,
  isLicence,
  memoryFileSystem,
} from "@skillpress/compiler/repo";
import { groupBy, once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { FileReport } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { Lines } from "@skillpress/model/markdown/lines";
import type { Entries, Entry } from "../archive/entries.ts";

export const PLUGIN_ROOT = new RegExp(`\\$\\{?${HOSTS["claude-code"].variables.plugin}\\}?/`);
const PLUGIN_PATH = new RegExp(`(?<!\\]\\()${PLUGIN_ROOT.source}[\\p{L}\\p{N}_./-]*[\\p{L}\\p{N}_/]`, "gu");

interface Citing {
  lines: Lines;
  citations: Citation[];
}

type Files = Pick<Entries, "has" | "get"> & { keys(): Iterable<string> };

/** The sources in a build or a repo, placed and searched as the compiler does it. */
export class Sources {
  readonly finder: PathFinder;
  readonly #bySkill: Map<string | undefined, string[]>;
  readonly #licences: Map<string, string[]>;
  readonly #parsed = new Map<string, Citing>();

  static async open(files: Entries): Promise<Sources> {
    const contents = Object.fromEntries([...files].map(([path, { content }]) => [path, content]));
    const corpus = new Corpus(memoryFileSystem(contents));
    corpus.arrange({ include: [], exclude: [] });
    return new Sources(files, await createProcessor(await availableParser("native"), TREE_READERS), corpus);
  }

  /** Reads a file only when it is asked for, and parses none that was compiled. */
  static of({ corpus, graph, processor }: Analysis): Sources {
    const get = once((path: string): Entry | undefined => {
      const file = corpus.has(path) && !corpus.place(path).isWithheld ? corpus.load(path) : undefined;
      if (!file || holdsPrivateKey(file.content as Uint8Array)) return undefined;
      return { content: file.content as Uint8Array, executable: file.executable ?? false };
    });
    const files = { get, has: (path: string) => get(path) !== undefined, keys: () => corpus.paths() };
    return new Sources(files, processor, corpus, new Map(graph.files.map(({ unit }) => [unit.path, unit.citations])));
  }

  private constructor(
    readonly files: Files,
    readonly processor: MarkdownProcessor,
    readonly corpus: Corpus,
    private readonly compiled?: Map<string, Citation[]>,
  ) {
    this.finder = new PathFinder(this.corpus);
    this.#bySkill = groupBy(files.keys(), (path) => this.corpus.place(path).skill);
    this.#licences = groupBy([...files.keys()].filter(isLicence), folderOf);
  }

  entry(path: string): Entry {
    const entry = this.files.get(path);
    if (!entry) throw new Error(`${path} is not among the sources.`);
    return entry;
  }

  /** By the path of a SKILL.md. A skill inside it keeps its own files. */
  filesOf(skill: string): string[] {
    return (this.#bySkill.get(skill) ?? []).filter((path) => this.files.has(path));
  }

  /** The nearest ones, in the skill's folder or above it. */
  licencesFor(skill: string): string[] {
    return [...ancestors(skill)].map((folder) => this.#licences.get(folder)).find(Boolean) ?? [];
  }

  /** The file or folder that a path means. A build holds no plugin manifests, so any folder above may be the plugin's. */
  find(from: string, written: string): string | undefined {
    return (
      this.finder.find(from, written)?.path ??
      [...ancestors(from)].map((folder) => childPath(folder, written)).find((path) => this.files.has(path))
    );
  }

  async citationsIn(path: string): Promise<Citing> {
    const citing = this.#parsed.get(path) ?? (await this.#parse(path));
    this.#parsed.set(path, citing);
    return citing;
  }

  async #parse(path: string): Promise<Citing> {
    // What is wrong with the file itself was said when it was built.
    const report = new FileReport(path);
    const [{ content }, compiled] = [this.entry(path), this.compiled?.get(path)];
    const { lines, usable } = compiled
      ? { lines: new Lines(decodeText(content).text), usable: true }
      : readText(content, report);
    if (!usable) return { lines, citations: [] };
    const citations = compiled ?? (await this.#readCitations(lines, report));
    const paths = citations.filter(
      ({ type, target }) => type === "link" || (type === "path" && !PLUGIN_ROOT.test(target)),
    );
    return { lines, citations: [...paths, ...pluginPaths(lines)] };
  }

  async #readCitations(lines: Lines, report: FileReport): Promise<Citation[]> {
    const found = readFrontmatter(lines, { expected: false, severity: "note", consequence: "" }, report);
    return (await parseFile(this.processor, lines, found === "unreadable" ? undefined : found, report)).citations;
  }
}

/** Wherever they stand, code blocks too, since a skill on its own is in no plugin. */
function* pluginPaths(lines: Lines): Generator<Citation> {
  if (!PLUGIN_ROOT.test(lines.text)) return;
  for (let line = 1; line <= lines.count; line++) {
    for (const { 0: target, index } of lines.at(line).matchAll(PLUGIN_PATH))
      yield { type: "path", target, line, column: index + 1 };
  }
}
