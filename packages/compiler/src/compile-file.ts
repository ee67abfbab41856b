import { positionAt } from "@skillpress/model/decode";
import { type Diagnostic, FILE_START, FileReport } from "@skillpress/model/diagnostic";
import { TokenCounter } from "@skillpress/model/tokens";
import { isPrime } from "./discover/paths.ts";
import type { PathRole } from "./discover/place.ts";
import { holdsPrivateKey } from "./discover/secrets.ts";
import { readHead } from "./lower/file-role.ts";
import { fileSubject } from "./lower/file-subject.ts";
import { type LoweredAtom, lowerFile } from "./lower/lower-file.ts";
import { type ParsedFile, parseFile } from "./lower/parsed-file.ts";
import type { CompiledFile, ProjectedAtom } from "./lower/unit.ts";
import { isTrue } from "./lower/values.ts";
import { Lines } from "./parse/lines.ts";
import type { MarkdownProcessor } from "./parse/processor.ts";
import { readText } from "./parse/read-text.ts";
import { decodePrime } from "./prime/decode-prime.ts";
import { lowerPrime } from "./prime/lower-prime.ts";
import { parsePrime } from "./prime/parse-prime.ts";
import { project } from "./project/project.ts";
import type { Ceilings, Field } from "./project/projectable.ts";
import { TermCollector } from "./search/atom-terms.ts";

/** What an atom gains through `extends`. */
export interface Inheritance {
  description?: string;
  fields: Field[];
}

/** Every input of one file's compilation, besides the settings. */
export interface FileJob {
  path: string;
  role: PathRole;
  /** What the file is called by its path. */
  pathName: string;
  bytes: Uint8Array;
  /** Of `bytes`, if it is at hand. */
  sha256?: string;
  /** By the atom's index in the unit. */
  inherited?: Record<number, Inheritance>;
}

export interface FileSettings {
  sectionTokens: number;
  ceilings: Ceilings;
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

/** The stages that need only one file: parse, lower and project. */
export async function compileFile(
  job: FileJob,
  settings: FileSettings,
  processor: MarkdownProcessor,
): Promise<CompiledFile> {
  const { path, pathName } = job;
  if (isPrime(path)) return compilePrimeFile(job, settings);
  const report = new FileReport(path);
  const { lines, usable, isAsSaved } = readText(job.bytes, report);
  const { role, frontmatter, salvagedId } = readHead(lines, job.role, usable ? report : new FileReport(path));
  if (!role) return { path, atoms: [], isDraft: false, anchors: [], markers: [], citations: [], diagnostics: [] };

  reportPrivateKey(job.bytes, lines, report);
  // A refused file still yields its atom, so that what refers to it is not blamed as well.
  const file = await (usable
    ? parseFile(processor, lines, frontmatter, report)
    : parseFile(processor, new Lines(""), undefined, report));
  if (usable) settings.inspect?.(file, [...report.diagnostics]);
  const counter = new TokenCounter();
  const textHash = usable && isAsSaved ? job.sha256 : undefined;
  const atoms = lowerFile(file, { role, pathName, sectionTokens: settings.sectionTokens, textHash }, counter, report);
  const id = salvagedId ?? (usable ? undefined : frontmatter?.data.id);
  if (atoms[0] && typeof id === "string") atoms[0].declared.id = { ...FILE_START, text: id };
  const drafts = toDrafts(atoms, job, settings, counter);
  const [own] = drafts;
  return {
    path,
    atoms: drafts,
    ...(own && !settings.inspect && { subject: fileSubject(file, own.name, own.projections.description) }),
    isDraft: role === "skill" && isTrue(frontmatter?.data.draft),
    anchors: [...file.anchors],
    markers: file.markers.map(({ anchor }) => anchor),
    citations: file.citations,
    diagnostics: report.diagnostics,
  };
}

function compilePrimeFile(job: FileJob, settings: FileSettings): CompiledFile {
  const { path, bytes } = job;
  const report = new FileReport(path);
  const lines = decodePrime(bytes, report);
  reportPrivateKey(bytes, lines, report);
  const atoms = toDrafts(lowerPrime(parsePrime(lines, report), report), job, settings, new TokenCounter());
  const subject = atoms.map(({ name }) => name).join("; ");
  const { diagnostics } = report;
  return { path, atoms, subject, isDraft: false, anchors: [], markers: [], citations: [], diagnostics };
}

function reportPrivateKey(bytes: Uint8Array, { text }: Lines, report: FileReport): void {
  if (!holdsPrivateKey(bytes)) return;
  report.add("warning", positionAt(text, text.indexOf("PRIVATE KEY")), {
    rule: "input/private-key",
    message: "This looks like a private key, and it would be published with the rest of the text.",
    hint: "Replace it with a placeholder, and revoke it if it is real.",
  });
}

function toDrafts(atoms: LoweredAtom[], job: FileJob, settings: FileSettings, counter: TokenCounter): ProjectedAtom[] {
  const collector = new TermCollector();
  return atoms.map((atom, index) =>
    withText(
      atom,
      settings.inspect ? UNPROJECTED : projectAtom(atom, job.inherited?.[index], settings.ceilings, counter, collector),
    ),
  );
}

function projectAtom(
  { role, kind, name, cards, declared, content: { source, parentTitle, body, bodyTokens, blocks } }: LoweredAtom,
  inherited: Inheritance | undefined,
  ceilings: Ceilings,
  counter: TokenCounter,
  collector: TermCollector,
): ProjectedText {
  const description = declared.description ?? inherited?.description;
  const fields = inherited ? [...declared.fields, ...inherited.fields] : declared.fields;
  const projectable = {
    role,
    kind,
    title: name,
    parentTitle,
    source,
    description,
    fields,
    cards,
    body,
    bodyTokens,
    blocks,
  };
  return { projections: project(projectable, ceilings, counter), terms: collector.collect(projectable) };
}

function withText(atom: LoweredAtom, { projections, terms }: ProjectedText): ProjectedAtom {
  const { role, kind, name, nameAt, slug, anchor, lines, cards, declared, contentHash } = atom;
  return { role, kind, name, nameAt, slug, anchor, lines, cards, declared, contentHash, projections, terms };
}
