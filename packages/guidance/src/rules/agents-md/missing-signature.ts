import { startOf } from "../../agents-md/document.ts";
import { managed, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { SIGNATURE, SIGNATURE_OPENING } from "../../agents-md/signature.ts";

const UNSIGNED = "## Quick start\n\nRun it.\n\n## Free Region\n";

export const rule = guideRule({
  id: "agents-md/missing-signature",
  severity: "error",
  summary: "A managed AGENTS.md ends with a signature, unless signatures are off.",
  explanation:
    "The signature is a `---` rule and a two-line quote that names the managing tool and says not to edit. Ours and Agentskill's are accepted. `agents-md: {signature: false}` in `skillpress.yaml`, or `signature = false` in `agentskill.toml`, turns it off.",
  examples: {
    failing: [
      { files: { "AGENTS.md": UNSIGNED } },
      { files: { "AGENTS.md": `${managed()}\nMore.\n` } },
      { files: { "AGENTS.md": managed().replace("---\n", "") } },
      {
        files: {
          "AGENTS.md": UNSIGNED,
          "agentskill.toml": "signature = false\n",
          "skillpress.yaml": "agents-md: {signature: true}\n",
        },
      },
    ],
    passing: [
      rootGuide(),
      {
        files: {
          "AGENTS.md": `${UNSIGNED}\n---\n\n> Generated and maintained by [Agentskill](https://example.com).\n> Do not touch this file.\n`,
        },
      },
      { files: { "AGENTS.md": UNSIGNED, "agentskill.toml": "signature = false\n" } },
      { files: { "AGENTS.md": UNSIGNED, "skillpress.yaml": "agents-md: {signature: false}\n" } },
    ],
  },
  *check({ signatureLine, blocks, lines }, { signing }) {
    if (signatureLine || !signing.wanted) return;
    const misplaced = blocks.findLast(({ source }) => SIGNATURE_OPENING.test(source));
    yield {
      at: misplaced ? startOf(misplaced) : { line: lines.count, column: 1 },
      message: misplaced
        ? "The signature is incomplete, or is not the last thing in the file."
        : "The file has no signature.",
      isAdvice: false,
      hint: `\`skillpress agents-md apply\` ends the file with:\n${SIGNATURE.trimEnd()}`,
    };
  },
});
