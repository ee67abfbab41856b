import { decodeText, positionAt } from "@skillpress/model/decode";
import { type Diagnostic, FILE_START, FileReport } from "@skillpress/model/diagnostic";
import { packText } from "@skillpress/model/formats/packed/text";
import type { Layout } from "@skillpress/model/layout";
import { Lines } from "@skillpress/model/markdown/lines";
import { TokenCounter } from "@skillpress/model/tokens";
import { isPrime } from "./discover/paths.ts";
import type { PathRole, PlainRole } from "./discover/place.ts";
import { holdsPrivateKey } from "./discover/secrets.ts";
import { readHead } from "./lower/file-role.ts";
import { type LoweredAtom, lowerFile } from "./lower/lower-file.ts";
import { type ParsedFile, parseFile } from "./lower/parsed-file.ts";
import { readRule } from "./lower/read-rule.ts";
import type { CompiledFile, Inheritance, Naming, ProjectedAtom, Transformed } from "./lower/unit.ts";
import { isInternal, isTrue } from "./lower/values.ts";
import type { MarkdownProcessor } from "./parse/processor.ts";
import { readText } from "./parse/read-text.ts";
import type { BuiltInPass, SourceFile } from "./passes/built-in-pass.ts";
import { reportingFailure } from "./passes/failure.ts";
import { applyEdits } from "./passes/source-maps.ts";
import { decodePrime } from "./prime/decode-prime.ts";
import { lowerPrime } from "./prime/lower-prime.ts";
import { parsePrime } from "./prime/parse-prime.ts";
import { project } from "./projections/project.ts";
import type { Ceilings, Projectable } from "./projections/projectable.ts";
import { TermCollector } from "./search/atom-terms.ts";

/** Every input of one file's compilation, besides the settings. */
export interface FileJob {
  path: string;
  role: PathRole;
  plainRole?: PlainRole;
  /** For a rule: whether its host always loads one that does not say when it applies. */
  isOnByDefault?: boolean;
  /** What the file is called by its path. */
  pathName: string;
  bytes: Uint8Array;
  /** Of `bytes`, if it is at hand. */
  sha256?: string;
  /** By the atom's index in the unit. */
  inherited?: Record<number, Inheritance>;
  /** For a file that is only consulted, such as an installed pack's. */
  skipsPasses?: true;
}

export interface FileSettings {
  sectionTokens: number;
  ceilings: Ceilings;
  layout?: Layout;
  /** For a check: it is handed each parsed file, and atoms get no projections or search terms. */
  inspect?: (file: ParsedFile, readingFaults: Diagnostic[]) => void;
}

type ProjectedText = Pick<ProjectedAtom, "projections" | "terms">;

const UNPROJECTED: ProjectedText = {
  projections: {
    text: { summary: "", core: "", full: "" },
    tokens: { summary: 0, core: 0, full: 0 },
    description: "",
    summaryWasCut: false,
  },
  terms: { counts: new Uint32Array(), lengths: [] },
};

const NO_SOURCE = {
  atoms: [],
  isDraft: false,
  collected: {},
  anchors: [],
  markers: [],
  citations: [],
  diagnostics: [],
};

/** Of how a file was saved, which a transformed text no longer shows. */
const ENCODING_RULES = ["input/byte-order-mark", "input/utf-16"];
const UNREADABLE = ["frontmatter/invalid-yaml", "frontmatter/unclosed"];

interface Source {
  file: SourceFile;
  report: FileReport;
  /** When false, the file was refused, and `file` is empty. */
  usable: boolean;
  /** The id in frontmatter that could not be used. */
  salvagedId: unknown;
  naming?: Naming;
  /** Of the text, if it is at hand. */
  textHash?: string;
  transformed?: Transformed;
}

/** The stages that need only one file: parse, transform, lower, project and collect. */
export async function compileFile(
  job: FileJob,
  settings: FileSettings,
  processor: MarkdownProcessor,
  passes: readonly BuiltInPass[] = [],
): Promise<CompiledFile> {
  const { path, pathName } = job;
  if (isPrime(path)) return compilePrimeFile(job, settings);
  const written = await parseSource(job, processor);
  const hooks = written?.usable && !job.skipsPasses ? passes : [];
  const source = written && (await transform(written, hooks, job, processor));
  if (!source) return { ...NO_SOURCE, path };

  const { file, report, usable, salvagedId, naming, textHash, transformed } = source;
  const { role } = file;
  if (usable) settings.inspect?.(file, [...report.diagnostics]);
  const counter = new TokenCounter();
  // Frontmatter that cannot be read may have limited the rule.
  const isOnByDefault = job.isOnByDefault === true && !report.diagnostics.some(({ rule }) => UNREADABLE.includes(rule));
  const rule = job.role === "rule" ? readRule(file, isOnByDefault) : undefined;
  const { sectionTokens } = settings;
  const lowered = lowerFile(file, { role, pathName, sectionTokens, textHash, rule }, counter, report);
  if (lowered[0] && typeof salvagedId === "string") lowered[0].declared.id = { ...FILE_START, text: salvagedId };
  const atoms = toDrafts(lowered, file.lines, job, settings, counter);
  const collected: CompiledFile["collected"] = {};
  for (const { name, collect } of hooks) {
    if (collect) collected[name] = reportingFailure(report.diagnostics, () => collect(file, atoms));
  }
  return {
    path,
    atoms,
    isDraft: role === "skill" && (isTrue(file.frontmatter?.data.draft) || isInternal(file.frontmatter?.data)),
    ...(role === "skill" && isInternal(file.frontmatter?.data) && { isInternal: true }),
    naming,
    collected,
    transformed,
    anchors: [...file.anchors],
    markers: file.markers.map(({ anchor }) => anchor),
    citations: file.citations,
    diagnostics: report.diagnostics,
  };
}

/** Nothing if the file is no source. */
async function parseSource(job: FileJob, processor: MarkdownProcessor): Promise<Source | undefined> {
  const report = new FileReport(job.path);
  const { lines, usable, isAsSaved } = readText(job.bytes, report);
  const { role, frontmatter, salvagedId, naming } = readHead(lines, job, usable ? report : new FileReport(job.path));
  if (!role) return undefined;
  reportPrivateKey(job.bytes, lines, report);
  if (usable) {
    const file = { ...(await parseFile(processor, lines, frontmatter, report)), role };
    return { file, report, usable, salvagedId, naming, textHash: isAsSaved ? job.sha256 : undefined };
  }
  // A refused file still yields its atom, so that what refers to it is not blamed as well.
  const file = { ...(await parseFile(processor, new Lines(""), undefined, report)), role };
  return { file, report, usable, naming, salvagedId: salvagedId ?? frontmatter?.data.id };
}

/** The file is parsed again after each transform that edits it, and only the last text is judged. */
async function transform(
  written: Source,
  passes: readonly BuiltInPass[],
  job: FileJob,
  processor: MarkdownProcessor,
): Promise<Source | undefined> {
  const failures: Diagnostic[] = [];
  let source = written;
  for (const pass of passes) {
    const { file, usable, transformed } = source;
    const edits = usable ? reportingFailure(failures, () => pass.transform?.(file)) : undefined;
    if (!edits?.length) continue;
    const text = applyEdits(file.lines.text, edits);
    const next = await parseSource({ ...job, bytes: Buffer.from(text), sha256: undefined }, processor);
    if (!next) return undefined;
    source = { ...next, transformed: { text, rounds: [...(transformed?.rounds ?? []), edits] } };
  }
  const encoding =
    source === written ? [] : written.report.diagnostics.filter(({ rule }) => ENCODING_RULES.includes(rule));
  source.report.diagnostics.push(...encoding, ...failures);
  return source;
}

function compilePrimeFile(job: FileJob, settings: FileSettings): CompiledFile {
  const { path, bytes } = job;
  const report = new FileReport(path);
  const lines = decodePrime(bytes, report);
  reportPrivateKey(bytes, lines, report);
  // `lines` has lost any code fence around the whole.
  const source = new Lines(decodeText(bytes).text);
  const atoms = toDrafts(lowerPrime(parsePrime(lines, report), report), source, job, settings, new TokenCounter());
  return { ...NO_SOURCE, path, atoms, diagnostics: report.diagnostics };
}

function reportPrivateKey(bytes: Uint8Array, { text }: Lines, report: FileReport): void {
  if (!holdsPrivateKey(bytes)) return;
  report.add("warning", positionAt(text, text.indexOf("PRIVATE KEY")), {
    rule: "input/private-key",
    message: "This looks like a private key, and it would be published with the rest of the text.",
    hint: "Replace it with a placeholder, and revoke it if it is real.",
  });
}

function toDrafts(
  atoms: LoweredAtom[],
  source: Lines,
  job: FileJob,
  { inspect, ceilings, layout }: FileSettings,
  counter: TokenCounter,
): ProjectedAtom[] {
  if (inspect) return atoms.map((atom) => withText(atom, UNPROJECTED));
  const projectables = atoms.map((atom, index) => toProjectable(atom, job.inherited?.[index]));
  const collector = new TermCollector();
  const terms = projectables.map((projectable) => collector.collect(projectable));
  return project(projectables, ceilings, counter).map((projections, index) => {
    const atom = atoms[index] as LoweredAtom;
    const draft = withText(atom, { projections, terms: terms[index] as ProjectedText["terms"] });
    const { text, description } = projections;
    if (layout === "packed") draft.projections.packed = packText(text, description, source, atom.lines);
    return draft;
  });
}

function toProjectable(
  { role, kind, name, cards, declared, content: { source, parentTitle, body, bodyTokens, blocks } }: LoweredAtom,
  inherited: Inheritance | undefined,
): Projectable {
  const description = declared.description ?? inherited?.description;
  const fields = inherited ? [...declared.fields, ...inherited.fields] : declared.fields;
  return { role, kind, title: name, parentTitle, source, description, fields, cards, body, bodyTokens, blocks };
}

function withText(atom: LoweredAtom, { projections, terms }: ProjectedText): ProjectedAtom {
  const { role, kind, name, nameAt, slug, anchor, lines, cards, declared, contentHash } = atom;
  return { role, kind, name, nameAt, slug, anchor, lines, cards, declared, contentHash, projections, terms };
}
