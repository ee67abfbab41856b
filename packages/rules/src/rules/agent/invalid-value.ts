import { HOSTS } from "@skillpress/model/hosts/table";
import { didYouMean } from "@skillpress/model/suggest";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { otherAgentHosts } from "../../agents/own-hosts.ts";
import { agentFile, anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { checkValueTypes, describeValue } from "../../skills/value-types.ts";

/** Providers and gateways each have their own form of id, so any word with a digit or a separator may be one. */
const FULL_ID = /^(?=.*[\d/:[-])\S+$/;

export const rule: Rule = {
  id: "agent/invalid-value",
  severity: "warning",
  summary: "Each of a sub-agent's keys has a value that its host accepts.",
  explanation:
    "A value of the wrong type, or outside the key's choices, does not have the effect that was meant. " +
    `In Claude Code, \`model\` is ${HOSTS["claude-code"].agents.modelAliases.join(", ")} or a full id. The choices are those of ${HOSTS["claude-code"].agents.asOf}.`,
  examples: {
    failing: [
      { files: agentFile("memory: repo") },
      { files: agentFile("model: sonet") },
      { files: agentFile("color: magenta") },
      { files: agentFile("maxTurns: many") },
      { files: agentFile("tools: {read: true}") },
      { files: agentFile("skills: deploy") },
      { files: agentFile("background: maybe") },
      { files: anyFile(".cursor/agents/reviewer.md", "description: Reviews changes.\nreadonly: mostly") },
    ],
    passing: [
      { files: agentFile("memory: project\nmodel: sonnet\ncolor: cyan\nmaxTurns: 12\npermissionMode: acceptEdits") },
      { files: agentFile("model: claude-opus-4-1\nbackground: yes\ntools: []") },
      { files: anyFile(".cursor/agents/reviewer.md", "description: Reviews changes.\nmodel: fast\nreadonly: true") },
    ],
  },
  *checkFile(file) {
    for (const { name, agents } of otherAgentHosts(file)) {
      if (!agents.isStrict) yield* checkValueTypes(file, agents.keys, name);
    }
    if (!isClaudeAgent(file)) return;
    const { name: host, agents } = HOSTS["claude-code"];
    const { keys, modelAliases } = agents;
    yield* checkValueTypes(file, keys, host);
    const { model } = file.data;
    if (typeof model !== "string" || modelAliases.includes(model) || FULL_ID.test(model)) return;
    yield {
      at: file.header.at("model"),
      message: `"model" is ${describeValue(model)}, but ${host} expects ${modelAliases.join(", ")} or a full model id.`,
      hint: didYouMean(model, modelAliases) ?? "Write `model: inherit` to use the conversation's model.",
    };
  },
};
