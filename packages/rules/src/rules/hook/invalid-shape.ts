import { eventsFile, hookFile, hostFile, jsonFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { faultsOfTopic } from "../../manifests/shape-faults.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "hook/invalid-shape",
  severity: "error",
  summary: "Hooks have the shape that their host reads.",
  explanation:
    "A hook of another shape never runs. Claude Code, Codex and Gemini CLI nest each hook in a group under its " +
    "event, and Cursor lists them directly. It is a warning for hosts other than Claude Code.",
  examples: {
    failing: [
      { files: { ...pluginFile(), ...eventsFile({ Stop: [{ type: "command", command: "make lint" }] }) } },
      { files: { ...pluginFile(), ...hookFile("make", { timeout: "30" }) }, fixed: hookFile("make", { timeout: 30 }) },
      { files: { ...pluginFile(), ...jsonFile("hooks/hooks.json", { Stop: [] }) } },
      { files: { ...pluginFile(), ...hookFile("make", { type: "script" }) } },
      { files: pluginFile({ hooks: { Stop: [{ hooks: [{ type: "prompt" }] }] } }) },
      { files: { ...hostFile("cursor"), ...hookFile("make", {}, "sessionStart") } },
    ],
    passing: [
      { files: { ...pluginFile(), ...hookFile("make lint") } },
      { files: { ...hostFile("cursor"), ...eventsFile({ stop: [{ command: "make lint" }] }) } },
      { files: { ...pluginFile(), ...hostFile("cursor"), ...hookFile("make lint") } },
      {
        files: jsonFile(".github/hooks/lint.json", {
          version: 1,
          hooks: { agentStop: [{ type: "command", bash: "make" }] },
        }),
      },
      { files: jsonFile(".claude/settings.json", { model: "opus" }) },
    ],
  },
  checkRepo: (repo) => faultsOfTopic(valuesOf(repo), "hook"),
};
