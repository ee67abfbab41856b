import { shellWord } from "@skillpress/model/text";
import { hookFile, pluginFile, ROOT } from "../../manifests/examples.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import { scriptsOf } from "../../manifests/scripts.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/script-not-executable",
  severity: "warning",
  summary: "A script that a hook or an MCP server runs directly is executable.",
  explanation: 'Otherwise it fails with "Permission denied". The rule does not run on Windows, which has no such mode.',
  examples: {
    failing: [
      { files: { ...pluginFile(), ...hookFile(`"${ROOT}/start.sh"`) }, onDisk: { "start.sh": { zeroBytes: 0 } } },
    ],
    passing: [
      { files: { ...pluginFile(), ...hookFile(`sh "${ROOT}/start.sh"`) }, onDisk: { "start.sh": { zeroBytes: 0 } } },
      { files: { ...pluginFile(), ...hookFile(`"${ROOT}/start.sh"`), "start.sh": "" } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, target, rest, isRunDirectly } of repo.hasModes ? scriptsOf(repo) : []) {
      if (target === undefined || !isRunDirectly || /\.(?:exe|bat|ps1)$/i.test(target) || !repo.corpus.has(target))
        continue;
      if (repo.corpus.load(target)?.executable) continue;
      yield {
        ...placeOf(file, node),
        message: `The command runs ${quoted(rest)} directly, but it is not executable.`,
        hint: `Run \`chmod +x ${shellWord(target)}\` and commit that, or put its interpreter first.`,
      };
    }
  },
};
