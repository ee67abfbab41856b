import { skillFile } from "../../example-files.ts";
import { isBareFd } from "../../protocol/fd-probe.ts";
import { includeHeaders, probesOf } from "../../protocol/include-headers.ts";
import type { Example, Rule } from "../../rule.ts";

function probing(command: string): Example {
  return { files: skillFile(`triggers:\n  any:\n    files: ${command}`) };
}

export const rule: Rule = {
  id: "include/bare-fd-probe",
  severity: "error",
  summary: "A `files` probe does not rely on the exit status of a bare `fd`.",
  explanation:
    "`fd` succeeds even when it finds nothing, so the condition holds in every project. A pipe into `wc` or `head` alone changes nothing. `fd --quiet`, a pipe into `grep`, and a test of the output all fail as they should, and are left alone.",
  examples: {
    failing: [
      probing("fd -e tf"),
      probing("fd -e tf --max-results 1 | wc -l"),
      probing("test -d infra && fdfind 'main|vars' 2>/dev/null"),
    ],
    passing: [
      probing("fd -e tf --max-results 1 | wc -l | grep -q 1"),
      probing("fd -Hq -e tf"),
      probing('test -n "$(fd -e tf)"'),
      probing("command -v fd"),
      probing("rg -q 'x; fd y'"),
    ],
  },
  *checkFile(file, repo) {
    for (const header of includeHeaders(file, repo)) {
      for (const { value, at } of probesOf(header)) {
        if (typeof value !== "string" || !isBareFd(value)) continue;
        yield {
          at: at(),
          message: "`fd` succeeds even when it finds nothing, and a probe must fail then.",
          hint: "Write `fd ARGUMENTS --max-results 1 | wc -l | grep -q 1`.",
        };
      }
    }
  },
};
