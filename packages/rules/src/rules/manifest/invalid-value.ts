import { geminiFile, hostFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { wrongValue } from "../../manifests/shape-faults.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/invalid-value",
  severity: "error",
  summary: "Each value in a manifest has the type that its host expects.",
  explanation:
    "A host's validator refuses the whole plugin or marketplace for one such value. The commonest are an " +
    "`author` or a `repository` written as in package.json. `--fix` converts a value that has just one right " +
    "form.",
  examples: {
    failing: [
      { files: pluginFile({ author: "Ada" }), fixed: pluginFile({ author: { name: "Ada" } }) },
      {
        files: pluginFile({ author: "Ada <ada@example.com>" }),
        fixed: pluginFile({ author: { name: "Ada", email: "ada@example.com" } }),
      },
      {
        files: pluginFile({ repository: { type: "git", url: "https://example.com/ops" } }),
        fixed: pluginFile({ repository: "https://example.com/ops" }),
      },
      { files: geminiFile({ version: 2 }), fixed: geminiFile({ version: "2" }) },
      { files: hostFile("codex", { keywords: "ci, release" }), fixed: {} },
      { files: pluginFile({ homepage: "" }) },
      { files: pluginFile({ commands: [{ name: "ship" }] }) },
      { files: marketplaceFile({ source: { source: "local", path: "./" } }) },
    ],
    passing: [
      { files: pluginFile({ author: { name: "Ada" }, keywords: ["ci"] }) },
      { files: hostFile("codex", { author: "Ada", description: null }) },
      { files: marketplaceFile({ source: { source: "github", repo: "ada/ops" } }) },
    ],
  },
  checkRepo: (repo) => valuesOf(repo).flatMap((value) => (value.topic ? [] : [...wrongValue(value)])),
};
