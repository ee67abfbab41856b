import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import type { Layout } from "@skillpress/model/layout";
import type { ParserName } from "./api.ts";
import { atomTally } from "./atom-count.ts";
import type { FileJob } from "./compile-file.ts";
import { digestOf } from "./digest.ts";
import type { Corpus } from "./discover/corpus.ts";
import { isOnByDefault, withoutHostEnding } from "./discover/host-files.ts";
import { baseName, folderOf, isMarkdown, isPrime, pathBelow, withoutExtension } from "./discover/paths.ts";
import type { Place } from "./discover/place.ts";
import type { SourceUnit } from "./lower/unit.ts";
import type { MarkdownProcessor } from "./parse/processor.ts";

export type RunJobs = (jobs: FileJob[]) => Promise<SourceUnit[]>;

type Roles = Pick<FileJob, "role" | "plainRole" | "isOnByDefault">;

export interface FileCompiler {
  /** The one that really runs. */
  parser: ParserName;
  processor: MarkdownProcessor;
  compileFiles: RunJobs;
}

/** Compiles the corpus's sources file by file, and remembers each job so that it can be run again. */
export class UnitReader {
  readonly #jobs = new Map<string, FileJob>();

  constructor(
    readonly corpus: Corpus,
    readonly pack: PackInfo,
    readonly run: RunJobs,
  ) {}

  /** The units of every source, in byte order of their paths. From here on, the corpus holds the transformed text. */
  async readAll(layout: Layout): Promise<SourceUnit[]> {
    const units = await this.#readSources();
    units.forEach(atomTally(layout));
    for (const { path, transformed } of units) if (transformed) this.corpus.replaceText(path, transformed.text);
    return units;
  }

  /** Some of the sources, each in the role that its place gives it. */
  read(paths: string[]): Promise<SourceUnit[]> {
    return this.#read(paths, (path) => rolesOf(this.corpus.place(path)));
  }

  /** Markdown that is not compiled, but that a link points into. */
  readForAnchors(paths: string[]): Promise<SourceUnit[]> {
    return this.run(this.#toJobs(paths, () => ({ role: "document" })).map((job) => ({ ...job, skipsPasses: true })));
  }

  /** Projects files again, with what their atoms inherit. */
  readWithInheritance(inherited: Map<string, FileJob["inherited"]>): Promise<SourceUnit[]> {
    return this.run(
      [...inherited].map(([path, byIndex]) => ({ ...(this.#jobs.get(path) as FileJob), inherited: byIndex })),
    );
  }

  async #readSources(): Promise<SourceUnit[]> {
    const { corpus } = this;
    const units = await this.read(sourcePaths(corpus));
    for (const { path, diagnostics } of units.filter((unit) => isPrime(unit.path) && !isSource(unit))) {
      // It is never linked, so its faults are reported as the corpus's own.
      corpus.diagnostics.push(...diagnostics);
      corpus.leaveOut(path, "holds no atom");
    }
    const isEntry = ({ path, atoms, naming }: SourceUnit): boolean =>
      isPrime(path) || (!naming && ["skill", "agent", "atom"].includes(atoms[0]?.role ?? ""));
    if (units.some(isEntry)) return units.filter(isSource);

    const passedOver = units
      .filter((unit) => !isSource(unit) || (unit.naming === "last" && isMarkdown(unit.path)))
      .map(({ path }) => path);
    const asDocument = (path: string): Roles => {
      const place = corpus.place(path);
      return place.plainRole ? { ...rolesOf(place), plainRole: "document" } : { role: "document" };
    };
    const documents = new Map((await this.#read(passedOver, asDocument)).map((unit) => [unit.path, unit]));
    return units.map((unit) => documents.get(unit.path) ?? unit);
  }

  #read(paths: string[], roleOf: (path: string) => Roles): Promise<SourceUnit[]> {
    const jobs = this.#toJobs(paths, roleOf);
    for (const job of jobs) this.#jobs.set(job.path, job);
    return this.run(jobs);
  }

  #toJobs(paths: string[], roleOf: (path: string) => Roles): FileJob[] {
    return paths.flatMap((path) => {
      const bytes = this.corpus.read(path);
      return bytes ? { path, ...roleOf(path), pathName: this.#pathName(path), bytes, sha256: digestOf(bytes) } : [];
    });
  }

  #pathName(path: string): string {
    const { role, plainRole, roleFolder = "" } = this.corpus.place(path);
    if (role === "skill") return baseName(folderOf(path)) || this.pack.name.slice(1);
    // Hosts call commands/git/commit.md "git:commit".
    const name = role === "command" ? pathBelow(roleFolder, path).replaceAll("/", ":") : baseName(path);
    return withoutExtension(plainRole ? withoutHostEnding(name) : name).trim() || name;
  }
}

/** The files that may turn out to be sources. */
export function sourcePaths(corpus: Corpus): string[] {
  return corpus.paths().filter((path) => corpus.place(path).role || corpus.place(path).isPrimeSource);
}

function rolesOf(place: Place): Roles {
  const { role = "other", plainRole } = place;
  return { role, plainRole, isOnByDefault: role === "rule" ? isOnByDefault(place) : undefined };
}

function isSource({ atoms }: SourceUnit): boolean {
  return atoms.length > 0;
}
