import { type AuditOptions, audit } from "@skillpress/guidance/audit/audit-skill";
import { writeReport } from "@skillpress/guidance/audit/report";
import { WORDS } from "@skillpress/guidance/audit/words";
import { joinBlocks } from "../../print/layout.ts";
import { sourceLines } from "../../print/source-lines.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { formatRepo } from "./format-repo.ts";
import { formatSkill } from "./format-skill.ts";

interface Options extends CommonOptions, Omit<AuditOptions, "platforms"> {
  platform?: AuditOptions["platforms"];
  target?: AuditOptions["platforms"];
  report?: boolean;
  verbose?: boolean;
}

export async function run(options: Options, path: string): Promise<ExitCode> {
  const { platform, target, tokenBudget, lang, readme, verbose } = options;
  const platforms = platform || target ? [...(platform ?? []), ...(target ?? [])] : undefined;
  const result = await audit(path, { platforms, tokenBudget, lang, readme });
  const report = options.report ? writeReport(result, ".") : undefined;
  const ok = result.verdict === "green";
  if (options.json) printJson({ ok, ...result, report });
  else {
    const printing = { style: styleFor(process.stdout), lineAt: sourceLines(result.root), verbose };
    const isRepo = result.skills.length > 1;
    const blocks = [
      ...(isRepo && !verbose ? [] : result.skills).flatMap((skill) =>
        formatSkill(skill, result.token_budget, printing),
      ),
      ...(isRepo ? formatRepo(result, printing) : []),
      ...(report ? [[WORDS[result.lang].wrote(harmless(report))]] : []),
    ];
    process.stdout.write(joinBlocks(blocks));
  }
  return ok ? 0 : 1;
}
