import { childPath } from "@skillpress/compiler/repo";
import { hookFile, hostFile, pluginFile } from "../../manifests/examples.ts";
import { placeOf, quoted, remove } from "../../manifests/json-file.ts";
import { pathsOf } from "../../manifests/paths.ts";
import type { Rule } from "../../rule.ts";

const HOOKS = hookFile("make lint");

export const rule: Rule = {
  id: "hook/loaded-twice",
  severity: "warning",
  summary: "A Claude Code manifest does not name `hooks/hooks.json`, which is loaded anyway.",
  explanation:
    'Many versions of Claude Code fail the plugin\'s hooks with "Duplicate hooks file detected". The key is for ' +
    "further files, each named once. `--fix` removes the path.",
  examples: {
    failing: [
      { files: { ...pluginFile({ hooks: "./hooks/hooks.json" }), ...HOOKS }, fixed: pluginFile() },
      {
        files: { ...pluginFile({ hooks: ["./hooks/hooks.json"], version: "1.0.0" }), ...HOOKS },
        fixed: pluginFile({ version: "1.0.0" }),
      },
      {
        files: { ...pluginFile({ hooks: ["./a.json", "./a.json"] }), "a.json": "{}" },
        fixed: pluginFile({ hooks: ["./a.json"] }),
      },
    ],
    passing: [
      { files: { ...pluginFile(), ...HOOKS } },
      { files: { ...hostFile("codex", { hooks: "./hooks/hooks.json" }), ...HOOKS } },
    ],
  },
  *checkRepo(repo) {
    const seen = new Set<string>();
    for (const { file, node, written, expected, host, label, start = "", target } of pathsOf(repo)) {
      if (host !== "claude-code" || expected.holds !== "hooks" || target === undefined || !repo.corpus.has(target))
        continue;
      const key = `${file.path} ${label.replace(/\[\d+\]$/, "")} ${target}`;
      const isDefault = repo.corpus.realPath(target) === repo.corpus.realPath(childPath(start, "hooks/hooks.json"));
      if (isDefault || seen.has(key)) {
        const isAlone = node.parent?.type !== "array" || node.parent.children?.length === 1;
        yield {
          ...placeOf(file, node),
          message: `Claude Code loads ${quoted(written)} already, and many of its versions fail on the duplicate.`,
          hint: isAlone ? 'Remove the "hooks" key.' : "Remove it from the list.",
          fix: remove(isAlone && node.parent?.type === "array" ? node.parent : node),
        };
      }
      seen.add(key);
    }
  },
};
