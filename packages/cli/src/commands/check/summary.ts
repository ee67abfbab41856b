import { relative } from "node:path";
import { formatNumber, listWords, plural } from "@skillpress/model/text";
import type { CheckResult } from "@skillpress/rules/result";
import { countFindings } from "../../print/diagnostics.ts";
import { harmless, type Style } from "../../print/terminal.ts";

export function formatSummary(result: CheckResult, style: Style, updatesBaseline = false): string {
  const { ok, summary, fixed, leftOut } = result;
  const { errors, fixable, suppressed, baselined, baseline_stale: stale } = summary;
  const found = countFindings(summary) || "no findings";
  const verdict = style.bold(ok ? style.green("✓ Check passed") : style.red("✗ Check failed"));
  const strictness = !ok && errors === 0 ? " --strict does not allow warnings." : "";
  const checked = `${plural(summary.files_checked, "file")}, for ${listWords(summary.targets, "and")}`;
  const baseline = relative(process.cwd(), result.baseline ?? ".");
  const details = [
    ...[...fixed.keys()].map((path) => `Fixed ${path}`),
    ...leftOut.map(({ path, reason }) => `Not checked: ${path} (${reason})`),
    fixable > 0 && `--fix mends ${formatNumber(fixable)} of them.`,
    suppressed > 0 && `Comments hide ${plural(suppressed, "finding")}.`,
    result.baseline &&
      (baselined > 0 || (updatesBaseline && ok)) &&
      `${baseline} ${updatesBaseline && ok ? "now records" : "hides"} ${plural(baselined, "finding")}.`,
    stale > 0 && `--update-baseline drops ${plural(stale, "finding")} that ${baseline} no longer needs.`,
  ].flatMap((detail) => (detail ? `  ${style.dim(harmless(detail))}\n` : []));
  return `${verdict} with ${found} (${checked}).${strictness}\n${details.join("")}`;
}
