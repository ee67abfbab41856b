import { analyse } from "@skillpress/compiler/analyse";
import { type Diagnostic, diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import type { CheckOptions } from "./options.ts";
import { RULES } from "./registry.ts";
import { loadRepo } from "./repo.ts";

export async function check(options: CheckOptions = {}): Promise<{ diagnostics: Diagnostic[] }> {
  const analysis = await analyse(options);
  const repo = await loadRepo(analysis, options);
  const isNamed = (id: string): boolean => options.rules?.some((name) => `${id}/`.startsWith(`${name}/`)) ?? false;
  const found = [...analysis.diagnostics, ...repo.corpus.diagnostics].filter(
    ({ rule }) => !options.rules || isNamed(rule),
  );
  for (const rule of RULES) {
    if (options.rules ? !isNamed(rule.id) : rule.offByDefault) continue;
    if (rule.targets && !rule.targets.some((target) => repo.targets.has(target))) continue;
    const reports = [...(rule.checkRepo?.(repo) ?? [])];
    for (const file of repo.files.values())
      for (const report of rule.checkFile?.(file, repo) ?? []) reports.push({ file: file.path, ...report });
    for (const report of reports)
      found.push(diagnostic(rule.severity, { ...report.at, file: report.file ?? "." }, { ...report, rule: rule.id }));
  }
  return { diagnostics: sortDiagnostics(found) };
}
