import { managed, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/final-newline",
  severity: "error",
  summary: "An AGENTS.md ends with exactly one newline.",
  explanation: "Editors and formatters would otherwise change the file on every save.",
  examples: {
    failing: [{ files: { "AGENTS.md": managed().trimEnd() } }, { files: { "AGENTS.md": `${managed()}\n\n` } }],
    passing: [rootGuide(), { files: { "AGENTS.md": managed().replaceAll("\n", "\r\n") } }],
  },
  *check({ lines }) {
    const [, last] = lines.trim([1, lines.count]);
    if (last < lines.count)
      yield { at: { line: last + 1, column: 1 }, message: "The file ends with blank lines.", hint: "Remove them." };
    else if (!lines.text.endsWith("\n"))
      yield {
        at: { line: last, column: lines.at(last).length + 1 },
        message: "The file has no final newline.",
        hint: "Add one.",
      };
  },
});
