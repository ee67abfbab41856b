import { isWithin, pathBelow } from "@skillpress/compiler/repo";
import {
  eventsFile,
  geminiFile,
  hookFile,
  hostFile,
  jsonFile,
  pluginFile,
  ROOT,
  serverFile,
} from "../../manifests/examples.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import { findMeant, isIgnored } from "../../manifests/paths.ts";
import { scriptsOf } from "../../manifests/scripts.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/missing-script",
  severity: "warning",
  summary: "A script that a hook or an MCP server runs is in the repo.",
  explanation:
    "Otherwise the hook fails each time, or the server never starts. A script that `.gitignore` keeps out of " +
    "clones is missing too, since hosts build nothing. A command that first tests for the file is left alone.",
  examples: {
    failing: [
      { files: { ...pluginFile(), ...hookFile(`sh "${ROOT}/scripts/start.sh"`) } },
      {
        files: {
          ...pluginFile(),
          ...serverFile({ command: "node", args: [`${ROOT}/out/db.js`] }),
          ".gitignore": "out/\n",
          "out/db.js": "",
        },
      },
      { files: { ...hostFile("cursor"), ...eventsFile({ stop: [{ command: "./scripts/stop.sh" }] }) } },
      { files: geminiFile({ mcpServers: { db: { command: "node", args: [`\${extensionPath}\${/}db.js`] } } }) },
      {
        files: jsonFile(".claude/settings.json", {
          hooks: { Stop: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/stop.sh' }] }] },
        }),
      },
    ],
    passing: [
      { files: { ...pluginFile(), ...hookFile(`sh "${ROOT}/start.sh" > "${ROOT}/start.log"`), "start.sh": "" } },
      { files: { ...pluginFile(), ...hookFile(`[ -f "${ROOT}/local.sh" ] && sh "${ROOT}/local.sh"`) } },
      { files: { ...pluginFile(), ...hookFile('sh "$CLAUDE_PROJECT_DIR/lint.sh"') } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, folder = "", target, rest, isGuarded } of scriptsOf(repo)) {
      if (target === undefined || isGuarded || !isWithin(folder, target)) continue;
      if (isIgnored(repo, target)) {
        yield {
          ...placeOf(file, node),
          message: `${quoted(rest)} is named in .gitignore, so a clone lacks it.`,
          hint: "Commit it: hosts install a plugin from its repo, and build nothing.",
        };
      } else if (!repo.corpus.exists(target)) {
        const meant = findMeant(repo, folder, target);
        yield {
          ...placeOf(file, node),
          message: `The command runs ${quoted(rest)}, which does not exist${folder ? ` in ${folder}` : ""}.`,
          hint: meant ? `Did you mean "${pathBelow(folder, meant.path)}"?` : "Add the script, or correct its path.",
        };
      }
    }
  },
};
