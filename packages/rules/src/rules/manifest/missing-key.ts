import { geminiFile, jsonFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { missingKeys } from "../../manifests/shape-faults.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/missing-key",
  severity: "error",
  summary: "A manifest has the keys that its host needs.",
  explanation:
    "Every plugin needs a `name`, and a Gemini extension a `version`. A marketplace needs a `name`, its " +
    "`plugins`, each with a `name` and a `source`, and for Claude Code and Copilot an `owner`.",
  examples: {
    failing: [
      { files: jsonFile("gemini-extension.json", { name: "ops" }) },
      { files: jsonFile(".claude-plugin/marketplace.json", { name: "tools", plugins: [] }) },
      { files: marketplaceFile({ source: undefined, path: "./" }) },
      { files: marketplaceFile({ source: { source: "github" } }) },
      { files: pluginFile({ userConfig: { token: { description: "The token." } } }) },
    ],
    passing: [
      { files: geminiFile() },
      { files: jsonFile(".cursor-plugin/marketplace.json", { name: "tools", plugins: [] }) },
    ],
  },
  checkRepo: (repo) => valuesOf(repo).flatMap((value) => (value.topic ? [] : [...missingKeys(value)])),
};
