import { geminiFile, hookFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { placeOf } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

/** Less than it takes to start a process, and as many seconds as anyone waits. */
const MOST_SECONDS = 120;

export const rule: Rule = {
  id: "hook/short-timeout",
  severity: "warning",
  summary: "A Gemini CLI hook's timeout is in milliseconds.",
  explanation: "Other hosts count in seconds, so a hook that is copied from one is stopped before it starts.",
  examples: {
    failing: [{ files: { ...geminiFile(), ...hookFile("make", { timeout: 30 }) } }],
    passing: [
      { files: { ...geminiFile(), ...hookFile("make", { timeout: 30_000 }) } },
      { files: { ...pluginFile(), ...geminiFile(), ...hookFile("make", { timeout: 30 }) } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, host, topic, label } of valuesOf(repo)) {
      if (
        host !== "gemini" ||
        topic !== "hook" ||
        !label.endsWith(".timeout") ||
        node.type !== "number" ||
        node.value > MOST_SECONDS
      )
        continue;
      yield {
        ...placeOf(file, node),
        message: `Gemini CLI stops the hook after ${node.value} milliseconds.`,
        hint: `For seconds, write ${node.value * 1000}.`,
      };
    }
  },
};
