import { baseName } from "@skillpress/compiler/repo";
import { HOSTS } from "@skillpress/model/hosts/table";
import { createScanner } from "jsonc-parser/lib/esm/main.js";
import { pluginFile } from "../../manifests/examples.ts";
import { hostFilesOf } from "../../manifests/host-files.ts";
import type { Edit, Rule } from "../../rule.ts";

const PLUGIN = ".claude-plugin/plugin.json";

export const rule: Rule = {
  id: "manifest/invalid-json",
  severity: "error",
  summary: "A manifest, hooks file or MCP file is one JSON object, in UTF-8.",
  explanation:
    "Hosts take no comments and no comma after a last item. `--fix` removes such commas. It is a warning for Codex " +
    "and Copilot, which still list the plugin.",
  supersedes: ["input/unreadable-manifest"],
  examples: {
    failing: [
      { files: { [PLUGIN]: '{"name": "ops",}\n' }, fixed: { [PLUGIN]: '{"name": "ops"}\n' } },
      { files: { "gemini-extension.json": '// Ours.\n{"name": "ops", "version": "1.0.0"}\n' } },
      { files: { ...pluginFile(), "hooks/hooks.json": "[]\n" } },
      { files: { [PLUGIN]: Buffer.from('\ufeff{"name": "ops"}', "utf16le") } },
      { files: { [PLUGIN]: `{"a": ${"[".repeat(50_000)}${"]".repeat(50_000)}}` } },
    ],
    passing: [
      { files: pluginFile() },
      { files: { [`tests/fixtures/broken/${PLUGIN}`]: "{" } },
      { files: { "widgets/clock/plugin.json": "// Another program's.\n{}" } },
    ],
  },
  *checkRepo({ corpus }) {
    for (const {
      file: { path, text, fault },
      host,
    } of hostFilesOf(corpus).files) {
      if (!fault) continue;
      const [fix, isEmpty] = [lastCommas(text), text.trim() === ""];
      const otherwise = isEmpty
        ? "Fill it in, or delete it. If a script writes these files, see why it wrote nothing."
        : "Write one JSON object in UTF-8, with double quotes, commas between items and no comments.";
      yield {
        file: path,
        at: { line: fault.line, column: fault.column },
        message: `${HOSTS[host].name} cannot read the file: ${fault.cause}.`,
        hint: fix.length > 0 ? "Remove the comma after the last item." : otherwise,
        cause: isEmpty ? `empty ${baseName(path)} for ${host}` : undefined,
        fix,
        ...((host === "codex" || host === "copilot") && { severity: "warning" }),
      };
    }
  },
};

function lastCommas(text: string): Edit[] {
  const scanner = createScanner(text, true);
  const edits: Edit[] = [];
  let before = -1;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    if (text[before] === "," && /[\]}]/.test(text.charAt(offset)))
      edits.push({ start: before, end: before + 1, text: "" });
    before = offset;
  }
  return edits;
}
