import { FILE_START } from "@skillpress/model/diagnostic";
import { formatNumber } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { REFERENCE_FILE, TOKENS } from "../../agents-md/contract.ts";
import { fillerSection, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/over-target",
  severity: "note",
  summary: "An AGENTS.md aims for 500 to 1,000 tokens.",
  explanation: "It is loaded on every turn. A shorter file is not reported, since padding would help nobody.",
  examples: {
    failing: [rootGuide(fillerSection(1100))],
    passing: [rootGuide(fillerSection(900))],
  },
  *check({ lines }) {
    const tokens = countTokens(lines.text);
    if (tokens <= TOKENS.aim || tokens > TOKENS.limit) return;
    yield {
      at: FILE_START,
      message: `The file takes ${formatNumber(tokens)} tokens, and the aim is ${formatNumber(TOKENS.aim)} at most.`,
      hint: `Move what is not needed on every turn into ${REFERENCE_FILE}.`,
    };
  },
});
