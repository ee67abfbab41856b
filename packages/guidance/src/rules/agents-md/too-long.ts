import { FILE_START } from "@skillpress/model/diagnostic";
import { formatNumber } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { REFERENCE_FILE, TOKENS } from "../../agents-md/contract.ts";
import { fillerSection, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/too-long",
  severity: "warning",
  summary: "The root AGENTS.md takes at most 1,500 tokens.",
  explanation: "It is loaded on every turn. The whole file counts, with its Free Region.",
  advisesUnmanaged: true,
  examples: {
    failing: [rootGuide(fillerSection(1600))],
    passing: [rootGuide(fillerSection(1400))],
  },
  *check({ folder, lines }) {
    const tokens = folder === "" ? countTokens(lines.text) : 0;
    if (tokens <= TOKENS.limit) return;
    yield {
      at: FILE_START,
      message: `The file takes ${formatNumber(tokens)} tokens, over the limit of ${formatNumber(TOKENS.limit)}.`,
      hint: `Move detail into ${REFERENCE_FILE}, and rules about one folder into an AGENTS.md there.`,
    };
  },
});
