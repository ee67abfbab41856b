import { pathBelow } from "@skillpress/compiler/repo";
import { resolveManifestPath } from "@skillpress/model/hosts/manifests";
import { HOSTS } from "@skillpress/model/hosts/table";
import { geminiFile, hookFile, pluginFile, ROOT, serverFile } from "../../manifests/examples.ts";
import { FORMATS } from "../../manifests/formats/table.ts";
import { placeOf, quoted, rewrite, sourceOf } from "../../manifests/json-file.ts";
import { folderVariables, scriptsOf, setsFolder } from "../../manifests/scripts.ts";
import type { Report, Rule } from "../../rule.ts";

const SCRIPT = { ...pluginFile(), "scripts/start.sh": "" };
const FOLDER_VARIABLE = /^(?:(?:CLAUDE_|CODEX_|COPILOT_|CURSOR_)?PLUGIN_(?:ROOT|DIR|PATH)|extensionPath)$/;

export const rule: Rule = {
  id: "manifest/unreachable-script",
  severity: "warning",
  summary: "A plugin reaches its scripts through its host's variable for the plugin's folder.",
  explanation:
    "Claude Code and Gemini CLI run hooks and servers in the user's project, from a copy of the plugin. So a " +
    "relative path, another host's variable, a path out of the plugin and one into the author's home folder all " +
    "fail once it is installed. `--fix` puts the variable before a hook's relative path.",
  examples: {
    failing: [
      { files: { ...SCRIPT, ...hookFile("sh ./scripts/start.sh") }, fixed: hookFile(`sh "${ROOT}/scripts/start.sh"`) },
      { files: { ...geminiFile(), ...hookFile(`sh ${ROOT}/start.sh`) } },
      { files: { ...SCRIPT, ...serverFile({ command: "node", args: ["/Users/ada/ops/db.js"] }) } },
      { files: { ...SCRIPT, ...hookFile(`sh "${ROOT}/../common/start.sh"`) } },
      { files: { ...SCRIPT, ...serverFile({ command: "sh", args: ["scripts/start.sh"] }) }, fixed: {} },
    ],
    passing: [
      { files: { ...SCRIPT, ...hookFile(`sh "${ROOT}/scripts/start.sh"`) } },
      { files: { ...SCRIPT, ...hookFile("./gradlew check") } },
      { files: { ...SCRIPT, ...hookFile(`cd "${ROOT}" && sh scripts/start.sh`) } },
      {
        files: {
          ...geminiFile({ mcpServers: { db: { command: "node", args: ["db.js"], cwd: `\${extensionPath}` } } }),
          "db.js": "",
        },
      },
    ],
  },
  *checkRepo(repo) {
    for (const script of scriptsOf(repo)) {
      const { file, node, host, folder = "", word, variable, rest, topic } = script;
      if (script.isProject) continue;
      const root = `\${${FORMATS[host].rootVariables[0]}}`;
      const report = (
        cause: string,
        hint = `Start the path with ${root}, and keep the script in the plugin.`,
      ): Report => ({
        ...placeOf(file, node),
        message: `${quoted(word.replace(/["']/g, ""))} ${cause}.`,
        hint,
      });
      const isOwnVariable = variable !== undefined && folderVariables(script).includes(variable);
      if (isOwnVariable && rest.startsWith("../"))
        yield report("is outside the plugin, and only the plugin is installed");
      if (!variable && /^(?:\/Users|\/home|[a-z]:[/\\]Users)[/\\]/i.test(rest))
        yield report("exists only on its author's machine");
      if (host !== "claude-code" && host !== "gemini") continue;
      if (variable && !isOwnVariable && FOLDER_VARIABLE.test(variable))
        yield report(`starts with a variable that ${HOSTS[host].name} does not set`, `Use ${root}.`);
      const own = variable ? undefined : resolveManifestPath(folder, rest);
      // A command that is given the plugin's folder may well work in it.
      const knowsFolder =
        setsFolder(script) || sourceOf(file, node.parent ?? node).includes(FORMATS[host].rootVariables[0] ?? "");
      if (!own || !/[/.]/.test(rest) || !repo.corpus.has(own) || knowsFolder) continue;
      const mended = `${root}/${pathBelow(folder, own)}`;
      const isSafe =
        topic === "hook" &&
        script.shape.string?.use === "shell" &&
        host === "claude-code" &&
        node.value.split(word).length === 2;
      yield {
        ...report("is looked for in the user's project, not in the plugin", `Write ${mended}.`),
        fix: isSafe ? rewrite(node, JSON.stringify(node.value.replace(word, () => `"${mended}"`))) : undefined,
      };
    }
  },
};
