import { wrongUsage } from "@skillpress/model/error";
import type { TargetChoice } from "@skillpress/model/hosts/targets";
import { type PackOptions, type PackResult, pack } from "@skillpress/pack/pack";
import { withPlugins } from "../../plugins/with-plugins.ts";
import { formatDiagnostics } from "../../print/diagnostics.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { countWarnings, formatStale, formatSummary } from "./summary.ts";

interface Options extends CommonOptions, PackOptions {
  target?: TargetChoice[];
  lean?: boolean;
  verbose?: boolean;
}

export async function run(options: Options): Promise<ExitCode> {
  const { target, lean } = options;
  if (lean && !target) throw wrongUsage("--lean is for the hosts' packages.", "Add --target, such as --target all.");
  const hostFiles: PackOptions["hostFiles"] =
    target && (async (repo) => (await import("@skillpress/generate/release")).packagesToRelease(repo, target, lean));
  const result = await pack(await withPlugins({ ...options, hostFiles }));
  const style = styleFor(process.stderr);
  if (options.json) printDocument(result);
  else {
    const printing = { style, lineAt: sourceLines(result.sourcesFolder), verbose: options.verbose };
    process.stderr.write(formatDiagnostics(result.diagnostics, printing) + formatStale(result.stale, style));
    process.stdout.write(formatSummary(result, options.out, styleFor(process.stdout)));
  }
  return result.ok ? 0 : 1;
}

function printDocument(result: PackResult): void {
  const { ok, name, version, out, tarball, files, skills, packages, diagnostics, stale } = result;
  printJson({
    ok,
    out,
    tarball,
    files,
    skills: skills.map(({ broughtIn, ...skill }) => ({ ...skill, brought_in: broughtIn })),
    ...(packages && { packages }),
    stale_sources: stale,
    diagnostics,
    summary: { name, version, skills: skills.length, warnings: countWarnings(result) },
  });
}
