import { FILE_START } from "@skillpress/model/diagnostic";
import { formatNumber } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { REFERENCE_FILE, TOKENS } from "../../agents-md/contract.ts";
import { fillerSection, rootGuide, scopedGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/scoped-too-long",
  severity: "error",
  summary: "An AGENTS.md below the root takes at most 1,500 tokens.",
  explanation: "It is loaded on top of those above it. The whole file counts, with its Free Region.",
  advisesUnmanaged: true,
  examples: {
    failing: [scopedGuide(fillerSection(1600))],
    passing: [scopedGuide(fillerSection(1400)), rootGuide(fillerSection(1600))],
  },
  *check({ folder, lines }) {
    const tokens = folder === "" ? 0 : countTokens(lines.text);
    if (tokens <= TOKENS.limit) return;
    yield {
      at: FILE_START,
      message: `The file takes ${formatNumber(tokens)} tokens, over the limit of ${formatNumber(TOKENS.limit)} for a scoped file.`,
      hint: `Keep only what differs from the files above, and move detail into ${REFERENCE_FILE}.`,
    };
  },
});
