import { childPath, isWithin } from "@skillpress/compiler/repo";
import { uniqueBy } from "@skillpress/model/collections";
import { FILE_START } from "@skillpress/model/diagnostic";
import { anyFile, skillFile } from "../../example-files.ts";
import { hostFile, jsonFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import { pathsOf } from "../../manifests/paths.ts";
import type { Report, Rule } from "../../rule.ts";

/** Where authors put a part of a plugin, and where Claude Code looks for it. */
const PLACES = {
  ".claude-plugin/skills": "skills",
  ".claude-plugin/agents": "agents",
  ".claude-plugin/commands": "commands",
  ".claude-plugin/hooks/hooks.json": "hooks/hooks.json",
  ".claude-plugin/hooks.json": "hooks/hooks.json",
  ".claude-plugin/.mcp.json": ".mcp.json",
  ".claude-plugin/mcp.json": ".mcp.json",
  "hooks.json": "hooks/hooks.json",
  "mcp.json": ".mcp.json",
};

export const rule: Rule = {
  id: "manifest/misplaced-file",
  severity: "warning",
  summary: "The parts of a Claude Code plugin are where it looks for them.",
  explanation:
    "Only manifests go in `.claude-plugin/`. Skills, agents, commands, `hooks/hooks.json` and `.mcp.json` go " +
    "beside that folder, unless the manifest gives their paths. A file that another host may read is left " +
    "alone.",
  examples: {
    failing: [
      { files: { ...pluginFile(), ...anyFile(".claude-plugin/skills/deploy/SKILL.md", "name: deploy") } },
      { files: { ...pluginFile(), ".mcp.json": "{}", ".claude-plugin/mcp.json": "{}" } },
      { files: { ...pluginFile(), "hooks.json": '{"hooks": {}}' } },
      {
        files: {
          ...marketplaceFile({ source: "./ops" }),
          ...jsonFile("ops/plugin.json", { name: "ops" }),
        },
      },
      { files: { ...jsonFile("plugin.json", { name: "ops" }), ...skillFile() }, options: { targets: ["claude-code"] } },
    ],
    passing: [
      { files: { ...jsonFile("plugin.json", { name: "ops" }), ...skillFile() } },
      { files: { ...pluginFile(), ...skillFile() } },
      { files: { ...pluginFile({ hooks: "./hooks.json" }), "hooks.json": '{"hooks": {}}' } },
      { files: { ...pluginFile(), ...hostFile("cursor"), "mcp.json": "{}" } },
    ],
  },
  *checkRepo(repo) {
    const { corpus } = repo;
    const { manifests, entries } = manifestsOf(corpus);
    const named = pathsOf(repo).flatMap(({ target, expected }) => (expected.holds === "plugin" ? [] : (target ?? [])));
    const report = (file: string, from: string, to: string): Report => ({
      file,
      at: FILE_START,
      message: `Claude Code does not look for ${from}.`,
      hint: `Move it to ${to}.`,
    });
    for (const { folder, file } of manifests.filter(({ host, kind }) => host === "claude-code" && kind === "plugin")) {
      const isShared = manifests.some((other) => other.folder === folder && other.host !== "claude-code");
      for (const [from, to] of Object.entries(PLACES)) {
        const path = childPath(folder, from);
        // A folder beside the real one is most likely a link to it, or another tool's copy.
        const isMirror = !/\/.*\.json$/.test(from) && corpus.exists(childPath(folder, to));
        if (!corpus.exists(path) || isMirror || named.some((target) => isWithin(path, target))) continue;
        const hasOwn = to.endsWith(".json") && member(file.root, to === ".mcp.json" ? "mcpServers" : "hooks");
        if (!hasOwn && (from.includes("/") || !isShared)) yield report(corpus.has(path) ? path : file.path, from, to);
      }
    }
    for (const { marketplace, folder, plugin, node } of uniqueBy(
      entries,
      (entry) => `${entry.marketplace.path} ${entry.folder}`,
    )) {
      const path = childPath(folder ?? "", "plugin.json");
      if (
        marketplace.host !== "claude-code" ||
        folder === undefined ||
        plugin ||
        member(node, "strict")?.value === false
      )
        continue;
      const isCopilots = entries.some((other) => other.folder === folder && other.marketplace.host === "copilot");
      if (corpus.has(path) && !isCopilots) yield report(path, "a plugin.json here", ".claude-plugin/plugin.json");
    }
    // At the root, these are Copilot's, or nobody's.
    for (const kind of repo.targets.has("claude-code") ? (["plugin", "marketplace"] as const) : []) {
      const [path, wanted] = [`${kind}.json`, `.claude-plugin/${kind}.json`];
      const isListed = kind === "plugin" && entries.some(({ folder }) => folder === "");
      if (corpus.has(path) && !corpus.exists(wanted) && !isListed) yield report(path, `a ${path} here`, wanted);
    }
  },
};
