import { join, relative, sep } from "node:path";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { check } from "@skillpress/rules/check";
import { findRoot } from "@skillpress/rules/engine/find-root";
import { covers, refuseUnknown, ruleNames } from "@skillpress/rules/engine/names";
import type { CheckOptions } from "@skillpress/rules/options";
import { explainRule } from "@skillpress/rules/reference";
import { withPlugins } from "../../plugins/with-plugins.ts";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { formatGithub } from "../../print/github.ts";
import { ProgressLine } from "../../print/progress.ts";
import { formatSarif } from "../../print/sarif.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { printCorpusText, printJson, styleFor } from "../../print/terminal.ts";
import { ALL_RULES } from "../../rule-sets.ts";
import { VERSION } from "../../version.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { chosenFormat } from "../format.ts";
import { formatSummary } from "./summary.ts";

interface Options
  extends CommonOptions,
    Pick<CheckOptions, "root" | "allowExtra" | "strict" | "fix" | "baseline" | "updateBaseline"> {
  target?: CheckOptions["targets"];
  rule?: string[];
  expectExtension?: CheckOptions["expectExtensions"];
  format?: "text" | "json" | "sarif" | "github";
  explain?: string;
  verbose?: boolean;
  plugins?: boolean;
}

export async function run(options: Options, given: string[] = []): Promise<ExitCode> {
  const { allowExtra, strict, fix, baseline, updateBaseline, verbose } = options;
  const format = chosenFormat(options);
  if (options.explain !== undefined) return explain(options.explain, format === "json");

  const { root, paths } = findRoot(given, options.root);
  const progress = new ProgressLine(process.stderr);
  const result = await check(
    await withPlugins({
      root,
      plugins: options.plugins,
      paths,
      targets: options.target,
      rules: options.rule,
      expectExtensions: options.expectExtension,
      allowExtra,
      strict,
      fix,
      baseline,
      updateBaseline,
      onProgress: ({ done, total }) => progress.show("Checking", done, total),
    } satisfies CheckOptions),
    ALL_RULES,
  ).finally(() => progress.clear());

  const { ok, diagnostics, summary, fixed, leftOut } = result;
  if (format === "json") printJson({ ok, diagnostics, summary, root, fixed: [...fixed.keys()], left_out: leftOut });
  else if (format === "sarif") {
    const inRoot = sourceLines(root);
    const lineAt = (place: Location) => inRoot({ ...place, file: relative(root, place.file).replaceAll(sep, "/") });
    printJson(formatSarif(fromWorkingFolder(diagnostics, root), ALL_RULES, VERSION, lineAt));
  } else if (format === "github") process.stdout.write(formatGithub(fromWorkingFolder(diagnostics, root)));
  else {
    const printing = { style: styleFor(process.stdout), lineAt: sourceLines(root), verbose };
    process.stdout.write(formatDiagnostics(diagnostics, printing));
  }
  if (format !== "json") {
    const stream = format === "text" ? process.stdout : process.stderr;
    stream.write(formatSummary(result, styleFor(stream), updateBaseline));
  }
  return ok ? 0 : 1;
}

function explain(name: string, asJson: boolean): ExitCode {
  refuseUnknown([name], ruleNames(ALL_RULES));
  const rules = ALL_RULES.filter(({ id }) => covers([name], id)).map((rule) => ({
    id: rule.id,
    severity: rule.severity,
    summary: rule.summary,
    text: explainRule(rule),
  }));
  if (rules.length === 0) {
    const hint = "Its plugin, which skillpress.yaml lists, may describe it.";
    throw new SkillpressError("unknown-rule", `"${name}" is not a rule of Skillpress itself.`, { hint, exitCode: 2 });
  }
  if (asJson) printJson({ rules });
  else printCorpusText(`${rules.map(({ text }) => text.trimEnd()).join("\n\n")}\n`);
  return 0;
}

/** CI systems look paths up from where the command ran. */
function fromWorkingFolder(diagnostics: readonly Diagnostic[], root: string): Diagnostic[] {
  const move = <Place extends Location>(place: Place): Place => ({
    ...place,
    file: relative(process.cwd(), join(root, place.file)).replaceAll(sep, "/") || ".",
  });
  return diagnostics.map((found) => ({ ...move(found), related: found.related?.map(move) }));
}
