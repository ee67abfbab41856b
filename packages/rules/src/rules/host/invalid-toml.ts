import { ancestors, baseName, folderOf } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { FILE_START } from "@skillpress/model/diagnostic";
import type { Host } from "@skillpress/model/hosts/host";
import { parse, TomlError } from "smol-toml";
import { ownHosts } from "../../agents/own-hosts.ts";
import type { Report, Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "host/invalid-toml",
  severity: "error",
  summary: "A Gemini CLI command or a Codex agent is valid TOML, with the keys that its host needs.",
  explanation:
    "The host skips any other. A command in `commands/` of an extension or of `.gemini/` needs `prompt`. An agent in `.codex/agents/` needs `name`, `description` and `developer_instructions`.",
  examples: {
    failing: [
      { files: { ".gemini/commands/ship.toml": 'description = "Ships."\n' } },
      {
        files: {
          "gemini-extension.json": '{"name": "ops", "version": "1.0.0"}',
          "commands/git/ship.toml": 'prompt = "Ship\n',
        },
      },
      { files: { ".codex/agents/reviewer.toml": 'name = "reviewer"\ndescription = "Reviews changes."\n' } },
    ],
    passing: [
      { files: { ".gemini/commands/ship.toml": '\ufeffprompt = "Ship {{args}}."\r\n' } },
      { files: { "commands/settings.toml": "retries = 3\n", ".codex/config.toml": 'model = "any"\n' } },
    ],
  },
  *checkRepo({ corpus }) {
    for (const path of corpus.paths().filter((at) => at.endsWith(".toml"))) {
      const place = corpus.place(path);
      for (const { name, toml, project } of ownHosts(place)) {
        const isHome = (folder: string): boolean =>
          baseName(folder) === project?.folder || (toml?.isInPlugins === true && folder === place.plugin?.folder);
        const isLoaded = [...ancestors(path)].some((at) => baseName(at) === toml?.folder && isHome(folderOf(at)));
        const bytes = isLoaded ? corpus.read(path) : undefined;
        if (!toml || !bytes) continue;
        for (const report of faultsIn(decodeText(bytes).text, name, toml)) yield { ...report, file: path };
      }
    }
  },
};

function faultsIn(text: string, host: string, { role, required }: NonNullable<Host["toml"]>): Report[] {
  try {
    const data = parse(text);
    return required
      .filter((key) => typeof data[key] !== "string" || data[key].trim() === "")
      .map((key) => ({
        at: FILE_START,
        message: `The ${role} has no text under "${key}", so ${host} does not load it.`,
        hint: `Add \`${key} = "..."\` above the first table.`,
      }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n", 1)[0]?.replace(/^Invalid TOML document: /, "");
    return [
      {
        at: { line: error.line, column: error.column },
        message: `The file is not valid TOML (${cause}), so ${host} does not load the ${role}.`,
        hint: "Close every quote, and put text of several lines between '''.",
      },
    ];
  }
}
