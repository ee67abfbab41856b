import type { Analysis } from "@skillpress/compiler/compile";
import { readYamlFile } from "@skillpress/compiler/config";
import type { KeyPath } from "@skillpress/compiler/markdown";
import { hasFailedPass } from "@skillpress/compiler/pass";
import { CONFIG_FILES } from "@skillpress/compiler/repo";
import { type Diagnostic, FileReport, type Position } from "@skillpress/model/diagnostic";
import type { Rule } from "../rule.ts";
import { EXTENSIONS, misnomer, ruleNames, TARGETS, type Vocabulary } from "./names.ts";

/** With faulty configuration no verdict can be trusted, so nothing hides these. */
export function isConfigFault(found: Diagnostic): boolean {
  return found.rule === "input/invalid-config" || found.rule === "input/unknown-config-key" || hasFailedPass([found]);
}

/** The unknown targets, extensions and rules under `check`. */
export function findUnknownNames({ corpus, settings: { check } }: Analysis, rules: readonly Rule[]): Diagnostic[] {
  const file = CONFIG_FILES.find((path) => corpus.read(path));
  if (!check || !file) return [];
  const mapping = readYamlFile(corpus.read(file) as Uint8Array);
  if ("cause" in mapping) return [];

  const report = new FileReport(file);
  const verify = (name: string, vocabulary: Vocabulary, at: Position): void => {
    const fault = misnomer(name, vocabulary);
    if (fault) report.add("error", at, { rule: "input/invalid-config", ...fault });
  };
  for (const [key, vocabulary] of [
    ["targets", TARGETS],
    ["expect-extensions", EXTENSIONS],
  ] as const) {
    for (const [index, name] of (check[key] ?? []).entries())
      verify(name, vocabulary, mapping.locate("check", key, index));
  }
  const known = ruleNames(rules);
  const verifyRules = (levels: object | undefined, ...path: KeyPath): void => {
    for (const name of Object.keys(levels ?? {}))
      verify(name, known, mapping.locateKey("check", ...path, "rules", name));
  };
  verifyRules(check.rules);
  for (const [index, override] of (check.overrides ?? []).entries()) verifyRules(override.rules, "overrides", index);
  return report.diagnostics;
}
