import { listWords } from "@skillpress/model/text";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { judgeMemory } from "../../agents/gates.ts";
import { setEmptyKey } from "../../agents/set-key.ts";
import { agentFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { describeValue } from "../../skills/value-types.ts";

export const rule: Rule = {
  id: "agent/memory-project",
  severity: "error",
  offByDefault: true,
  unsuppressible: true,
  summary: "An agent with `Edit` or `Write` in `tools` declares `memory: project`.",
  explanation:
    "What an agent learns while it changes a project then stays with that project. Entries are matched whole, so " +
    "`TodoWrite` is neither; `Edit(docs/**)` is `Edit`. Other agents are not judged. `--fix` adds the key, " +
    "but does not replace `user` or `local`, since the agent would lose sight of what it has stored there.",
  examples: {
    failing: [
      { files: agentFile("tools: Read, Edit"), fixed: agentFile("tools: Read, Edit\nmemory: project") },
      { files: agentFile("memory:\ntools: [Write]"), fixed: agentFile("memory: project\ntools: [Write]") },
      { files: agentFile("tools: Write\nmemory: user") },
    ],
    passing: [
      { files: agentFile("tools: Read, Edit\nmemory: project") },
      { files: agentFile("tools: Read, TodoWrite") },
    ],
  },
  *checkFile(file) {
    const { tools, memory = null } = file.data;
    const writers = isClaudeAgent(file) ? judgeMemory(tools, memory) : [];
    if (writers.length === 0) return;
    const found = memory === null ? "it declares none" : `it is ${describeValue(memory)}`;
    yield {
      at: file.header.at(memory === null ? "tools" : "memory"),
      message: `The agent has ${listWords(writers, "and")}, so "memory" must be "project", but ${found}.`,
      hint: "Write `memory: project` in the frontmatter.",
      fix: setEmptyKey(file, "memory", "project"),
    };
  },
};
