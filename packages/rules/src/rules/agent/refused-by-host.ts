import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { didYouMean } from "@skillpress/model/suggest";
import { otherAgentHosts } from "../../agents/own-hosts.ts";
import { toolEntries, toolName } from "../../agents/tool-entries.ts";
import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { keyPosition, lacks, valuePosition } from "../../skills/skill-fields.ts";
import { checkValueTypes } from "../../skills/value-types.ts";

const gemini = (yaml: string): Record<string, string> =>
  anyFile(".gemini/agents/reviewer.md", `name: reviewer\ndescription: Reviews changes.\n${yaml}`);

export const rule: Rule = {
  id: "agent/refused-by-host",
  severity: "error",
  summary: "A sub-agent for Gemini CLI or Copilot is one that its host loads.",
  explanation:
    "Both need a `description`. Gemini CLI needs a `name` too, and drops an agent for one unknown key, one value of the wrong type, or one of Claude Code's tool names. An agent is judged by each host whose plugin or project folder holds it.",
  supersedes: ["atom/missing-description"],
  examples: {
    failing: [
      { files: gemini("color: blue") },
      { files: gemini("tools: [Read]") },
      { files: gemini("tools: read_file, glob") },
      { files: anyFile(".github/agents/reviewer.md", "name: reviewer") },
    ],
    passing: [
      { files: gemini("tools: [read_file, mcp_docs_search]\nmax_turns: 10\ntemperature: 0.2") },
      { files: anyFile(".github/agents/reviewer.agent.md", "description: Reviews changes.\ncolor: blue") },
    ],
  },
  *checkFile(file) {
    // Markdown with no frontmatter at all is reported by `atom/missing-description`.
    for (const { name: host, agents } of file.frontmatter ? otherAgentHosts(file) : []) {
      for (const key of (agents.required ?? []).filter((required) => lacks(file, required))) {
        yield {
          at: FILE_START,
          message: `The agent has no "${key}", so ${host} does not load it.`,
          hint: `Add \`${key}:\` to the frontmatter.`,
        };
      }
      if (!agents.isStrict) continue;
      yield* checkValueTypes(file, agents.keys, host);
      for (const key of Object.keys(file.data).filter((written) => !Object.hasOwn(agents.keys, written))) {
        yield {
          at: keyPosition(file, key),
          message: `${host} does not know "${key}", and drops an agent that has it.`,
          hint:
            didYouMean(key, Object.keys(agents.keys)) ??
            "Remove it, or give each host a package of its own with `skillpress generate`.",
        };
      }
      const foreign = toolEntries(file.data.tools)
        .map(toolName)
        .find((tool) => HOSTS["claude-code"].agents.tools.includes(tool));
      if (!foreign) continue;
      yield {
        at: valuePosition(file, "tools"),
        message: `"${foreign}" is a tool of ${HOSTS["claude-code"].name}, and ${host} drops an agent with a tool that it does not know.`,
        hint: `Use ${host}'s own names, or give each host a package of its own with \`skillpress generate\`.`,
      };
    }
  },
};
