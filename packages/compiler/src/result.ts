import { type Atom, ROLES, type Role } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import { countSeverity, type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { INDEX_FILE } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { Analysis, Review } from "./analysis.ts";
import type { CompileOptions, CompileResult, Summary } from "./api.ts";
import type { Artifact, Artifacts } from "./emit/artifact.ts";
import type { Contents } from "./emit/linked-build.ts";
import type { SourceUnit } from "./lower/unit.ts";
import { hasFailedPass } from "./passes/failure.ts";

/** In order, and at the author's lines. */
export async function gatherDiagnostics(analysis: Analysis, review?: Review): Promise<Diagnostic[]> {
  const { diagnostics, corpus, sourceMaps } = analysis;
  const own = [...diagnostics, ...corpus.diagnostics].map((found) => sourceMaps.diagnosticAsWritten(found));
  if (!review) return sortDiagnostics(own);
  return sortDiagnostics([...own.filter(({ severity }) => severity === "error"), ...(await review(analysis))]);
}

function isOk(diagnostics: readonly Diagnostic[], { strict }: CompileOptions): boolean {
  return !diagnostics.some(({ severity }) => severity === "error" || (strict && severity === "warning"));
}

export function mayEmit(diagnostics: readonly Diagnostic[], options: CompileOptions): boolean {
  return isOk(diagnostics, options) || (options.keepGoing === true && !hasFailedPass(diagnostics));
}

export function rootIndexTokens(artifacts: ReadonlyMap<string, Artifact>): number {
  return countTokens(Buffer.from(artifacts.get(INDEX_FILE)?.content ?? "").toString());
}

export function toResult(
  { corpus, parser, settings: { chosenLayout, configuredLayout } }: Analysis,
  { manifest, sources, diagnostics }: Contents,
  emitted: Artifacts | undefined,
  options: CompileOptions,
): CompileResult {
  // A pass may have failed while it emitted.
  const artifacts = hasFailedPass(diagnostics) ? undefined : emitted;
  const { name, version, atoms, files } = manifest;
  const leftOut = corpus
    .leftOut()
    .filter(({ path }) => !sources.has(path))
    .sort((a, b) => compareText(a.path, b.path));
  return {
    ok: isOk(diagnostics, options),
    diagnostics: sortDiagnostics(diagnostics),
    leftOut,
    ...(chosenLayout && { chosenLayout }),
    ...(configuredLayout && { configuredLayout }),
    manifest: artifacts && manifest,
    artifacts: artifacts ?? new Map(),
    summary: {
      name,
      version,
      parser,
      ...countAtoms(atoms),
      files_compiled: files.length,
      files_copied: sources.size - files.length,
      files_left_out: leftOut.length,
      index_tokens: artifacts ? rootIndexTokens(artifacts) : 0,
      errors: countSeverity(diagnostics, "error"),
      warnings: countSeverity(diagnostics, "warning"),
    },
  };
}

type AtomCounts = Pick<Summary, "atoms" | "roles" | "edges" | "corpus_tokens">;

function countAtoms(atoms: readonly Atom[]): AtomCounts {
  const roles: Summary["roles"] = {};
  for (const { role } of atoms) roles[role] = (roles[role] ?? 0) + 1;
  return {
    atoms: atoms.length,
    roles: byRole((role) => roles[role] ?? 0),
    edges: sum(atoms, ({ edges }) => edges.length),
    corpus_tokens: sum(atoms, ({ role, tokens }) => (role === "section" ? 0 : tokens.full)),
  };
}

function byRole(countOf: (role: Role) => number): Summary["roles"] {
  return Object.fromEntries(ROLES.map((role) => [role, countOf(role)]).filter(([, count]) => count));
}

/** For a build of the same files, in which some atoms have been replaced. */
export function revisedSummary(
  last: Summary,
  { replaced, added }: Record<"replaced" | "added", readonly Atom[]>,
  diagnostics: readonly Diagnostic[],
  artifacts: Artifacts,
): Summary {
  const [less, more] = [countAtoms(replaced), countAtoms(added)];
  const revised = (countIn: (counts: AtomCounts) => number): number => countIn(last) - countIn(less) + countIn(more);
  return {
    ...last,
    atoms: revised(({ atoms }) => atoms),
    roles: byRole((role) => revised(({ roles }) => roles[role] ?? 0)),
    edges: revised(({ edges }) => edges),
    corpus_tokens: revised(({ corpus_tokens }) => corpus_tokens),
    index_tokens: rootIndexTokens(artifacts),
    warnings: countSeverity(diagnostics, "warning"),
  };
}

/** A fault in a file that only a host's conventions make a source leaves that file out, and fails no build. */
export function excuseHostFiles(diagnostics: readonly Diagnostic[], units: readonly SourceUnit[]): Diagnostic[] {
  const excused = new Set(units.filter(({ naming }) => naming === "last").map(({ path }) => path));
  return diagnostics.map((found) =>
    found.severity === "error" && excused.has(found.file) && !hasFailedPass([found])
      ? { ...found, severity: "warning", message: `${found.message} The file is left out.` }
      : found,
  );
}
