import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Rule } from "../rule.ts";

/** Tells whether one of `found` reports the same fault as a finding, and takes its place. */
export function supersededBy(
  found: readonly Diagnostic[],
  rules: ReadonlyMap<string, Rule>,
): (finding: Diagnostic) => boolean {
  const keyOf = (rule: string, { file, line, column }: Diagnostic): string => `${rule} ${file}:${line}:${column}`;
  const taken = new Set(found.flatMap((one) => rules.get(one.rule)?.supersedes?.map((rule) => keyOf(rule, one)) ?? []));
  return (finding) => taken.has(keyOf(finding.rule, finding));
}
