import { hookFile, pluginFile, ROOT } from "../../manifests/examples.ts";
import { member, placeOf, quoted, rewrite } from "../../manifests/json-file.ts";
import { scriptsOf } from "../../manifests/scripts.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "hook/unquoted-path",
  severity: "note",
  summary: "A hook's command has quotes around a path that starts with a folder's variable.",
  explanation: "Without them it fails for anyone whose home folder has a space in its name, as is common on Windows.",
  examples: {
    failing: [
      {
        files: { ...pluginFile(), ...hookFile(`sh ${ROOT}/start.sh now`) },
        fixed: hookFile(`sh "${ROOT}/start.sh" now`),
      },
    ],
    passing: [
      { files: { ...pluginFile(), ...hookFile(`sh "${ROOT}"/start.sh`) } },
      { files: { ...pluginFile(), ...hookFile(`${ROOT}/start.sh`, { args: [] }) } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, host, shape, word, variable, target } of scriptsOf(repo)) {
      // With `args`, no shell reads the command.
      if (host !== "claude-code" || shape.string?.use !== "shell" || member(node.parent?.parent, "args")) continue;
      if (!variable || target === undefined || /["']/.test(word)) continue;
      const parts: string[] = node.value.split(word);
      yield {
        ...placeOf(file, node),
        message: `${quoted(word)} breaks in two if the folder's path has a space.`,
        hint: "Put double quotes around it.",
        fix: parts.length === 2 ? rewrite(node, JSON.stringify(parts.join(`"${word}"`))) : undefined,
      };
    }
  },
};
