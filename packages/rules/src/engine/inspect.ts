import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Analysis } from "@skillpress/compiler/compile";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { readingFix } from "../fix/reading-fixes.ts";
import type { CheckOptions } from "../options.ts";
import { activeExtensions } from "../protocol/extensions.ts";
import { isShipped, loadRepo, type Reading, type Repo } from "../repo.ts";
import type { Edit, Report, Rule } from "../rule.ts";
import { findUnknownNames, isConfigFault } from "./config-faults.ts";
import { Policy } from "./policy.ts";
import { supersededBy } from "./superseded.ts";
import { Suppressions } from "./suppressions.ts";

export interface Fault extends Pick<Report, "isAdvice" | "cause" | "clarity" | "recordedAs"> {
  diagnostic: Diagnostic;
  /** Edits to the diagnostic's file. */
  fix?: Edit[];
}

export interface Inspection {
  analysis: Analysis;
  repo: Repo;
  /** Weighed, and without those that are off. */
  faults: Fault[];
  /** What comments hide. */
  suppressed: Diagnostic[];
  configFaults: Diagnostic[];
  /** Whether this run looked for a rule's faults. */
  ran(id: string): boolean;
}

/** Runs the rules over a repo that has been read. */
export async function inspect(
  analysis: Analysis,
  options: CheckOptions,
  rules: readonly Rule[],
  readings: ReadonlyMap<string, Reading> = new Map(),
): Promise<Inspection> {
  const { graph, sourceMaps } = analysis;
  const policy = new Policy(options, analysis.settings.check);
  const hasModes = !options.files && process.platform !== "win32";
  const repo = await loadRepo(analysis, { ...policy.choices, hasModes }, readings);
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const ran = (id: string): boolean => policy.runs(byId.get(id) ?? { id });
  const comments = new Map([...repo.files].map(([path, file]) => [path, new Suppressions(file, rules)]));

  const ruleFaults = rules
    .filter(({ id }) => ran(id))
    .flatMap((rule) => {
      const targets = policy.targetsFor(rule);
      return runRule(rule, targets === repo.targets ? repo : { ...repo, targets });
    });
  const raised = [
    // Advice about the ids in a build would only clutter a check.
    ...analysis.diagnostics.filter(({ rule }) => rule !== "input/unnamed-pack" || options.rules?.includes(rule)),
    ...repo.corpus.diagnostics,
    ...uncompiledFaults(repo),
    ...rootSkillFaults(repo, options),
    ...[...comments.values()].flatMap(({ faults }) => faults),
  ];
  const readingFaults: Fault[] = raised
    .filter((found) => ran(found.rule) && !isConfigFault(found))
    .map((found) => ({
      diagnostic: found,
      fix: graph.fixes.get(found) ?? readingFix(found, repo.files.get(found.file)),
    }));

  const isSuperseded = supersededBy(
    ruleFaults.flatMap(({ diagnostic: found }) => (policy.levelOf(found, byId.get(found.rule)) === "off" ? [] : found)),
    byId,
  );
  const faults: Fault[] = [];
  const suppressed: Diagnostic[] = [];
  for (const { diagnostic: found, fix, isAdvice, ...rest } of [...readingFaults, ...ruleFaults]) {
    const rule = byId.get(found.rule);
    const severity = policy.levelOf(found, rule, isAdvice);
    if (severity === "off" || isSuperseded(found)) continue;
    const asWritten = sourceMaps.diagnosticAsWritten(found);
    if (!rule?.unsuppressible && comments.get(found.file)?.hides(found)) suppressed.push(asWritten);
    else
      faults.push({
        ...rest,
        diagnostic: { ...asWritten, severity },
        fix: fix && sourceMaps.fixAsWritten(found.file, fix),
      });
  }
  const configFaults = [...raised.filter(isConfigFault), ...findUnknownNames(analysis, rules)];
  return { analysis, repo, faults, suppressed, configFaults, ran };
}

function runRule(rule: Rule, repo: Repo): Fault[] {
  const faults: Fault[] = [];
  const add = (reports: Iterable<Report> | undefined, path: string): void => {
    for (const { at, file = path, severity = rule.severity, message, hint, related, ...rest } of reports ?? [])
      faults.push({
        ...rest,
        diagnostic: diagnostic(severity, { ...at, file }, { rule: rule.id, message, hint, related }),
      });
  };
  add(rule.checkRepo?.(repo), ".");
  for (const file of rule.checkFile ? repo.files.values() : []) add(rule.checkFile?.(file, repo), file.path);
  return faults;
}

/** The compiler passes over Markdown that is no source, but other tools read its frontmatter. */
function uncompiledFaults(repo: Repo): Diagnostic[] {
  return [...repo.files.values()].flatMap((file) => {
    if (file.role) return [];
    const found = file.readingFaults.filter(
      ({ rule }) => rule.startsWith("frontmatter/") || (file.frontmatter && rule.startsWith("input/")),
    );
    const matters = found.length === 0 || isShipped(file) || activeExtensions(file, repo).size > 0;
    return matters ? found : found.map((one): Diagnostic => ({ ...one, severity: "note" }));
  });
}

/** The compiler does not know the root's name. That of a git checkout is an accident, and is not judged. */
function rootSkillFaults(repo: Repo, { root = ".", files }: CheckOptions): Diagnostic[] {
  const skill = [...repo.files.values()].find(({ role, path }) => role === "skill" && !path.includes("/"));
  const [name, folder] = [skill?.data.name, basename(resolve(root))];
  if (!skill || files || typeof name !== "string" || existsSync(join(root, ".git"))) return [];
  if (name.trim() === "" || name.trim().normalize("NFC") === folder.normalize("NFC")) return [];
  return [
    diagnostic(
      "warning",
      { ...skill.header.at("name"), file: skill.path },
      {
        rule: "skill/name-mismatch",
        message: `The skill's name "${name.trim()}" differs from its folder, "${folder}".`,
        hint: "Make them the same. Hosts disagree on which one counts.",
      },
    ),
  ];
}
