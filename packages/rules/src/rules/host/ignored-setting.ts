import { isTrue } from "@skillpress/compiler/markdown";
import { childPath, folderOf } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import type { Host, KeyTypes } from "@skillpress/model/hosts/host";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { listWords } from "@skillpress/model/text";
import { ownHosts } from "../../agents/own-hosts.ts";
import { anyFile, skillFile } from "../../example-files.ts";
import type { CheckedFile, Repo } from "../../repo.ts";
import type { Report, Rule } from "../../rule.ts";
import { isForClaude, isReadable, keyPosition, lacks } from "../../skills/skill-fields.ts";
import { checkValueTypes } from "../../skills/value-types.ts";

const USER_ONLY = "disable-model-invocation";
const RULE_KEYS = hostsWith("rules").flatMap((name) => Object.keys(HOSTS[name].rules.keys));
const CLAUDE_COMMAND_KEYS = [...Object.keys(HOSTS["claude-code"].keys), "allowed-tools"];

const CODEX_SKILL = { ".codex-plugin/plugin.json": '{"name": "ops"}', ...skillFile(`${USER_ONLY}: true`) };
const CODEX_POLICY = { "skills/deploy/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n" };

export const rule: Rule = {
  id: "host/ignored-setting",
  severity: "warning",
  summary: "A rule, command or skill sets things in the way that its own host reads.",
  explanation:
    "A file's own hosts are those whose plugin or project folder holds it, whatever the targets. Each has its key for a rule's globs: `paths` in Claude Code, `applyTo` in Copilot and `globs` in Cursor. Cursor's commands take none of Claude Code's keys. Codex and Gemini CLI ignore `disable-model-invocation`, so there the model may run a skill that was meant for the user alone.",
  examples: {
    failing: [
      { files: anyFile(".claude/rules/api.md", "globs: src/api/**") },
      { files: anyFile(".cursor/rules/api.mdc", "alwaysApply: sometimes") },
      { files: anyFile(".cursor/commands/ship.md", "allowed-tools: Read") },
      { files: CODEX_SKILL },
    ],
    passing: [
      { files: anyFile(".cursor/rules/api.mdc", "description:\nglobs: *.ts,*.tsx\nalwaysApply: false") },
      { files: anyFile(".claude/rules/api.md", "paths: [src/**]\nglobs: src/**") },
      { files: anyFile(".github/prompts/ship.prompt.md", "agent: agent\nargument-hint: env\ntools: [search]") },
      { files: { ...CODEX_SKILL, ...CODEX_POLICY } },
    ],
  },
  *checkFile(file, repo) {
    const hosts = isReadable(file) ? ownHosts(file.place) : [];
    if (file.place.role === "rule") yield* checkRule(file, hosts);
    else if (file.role === "command" && !isForClaude(file)) yield* checkCommand(file, hosts, repo);
    else if (file.role === "skill") yield* checkSkill(file, hosts, repo);
  },
};

function* checkRule(file: CheckedFile, hosts: readonly Host[]): Iterable<Report> {
  const readers = hosts.flatMap(({ name, rules }) => (rules ? { name, ...rules } : []));
  for (const { name, keys } of readers) yield* checkValueTypes(file, keys, name);
  const [first] = readers;
  // A file that is shared between hosts may say the same thing to each.
  if (!first || readers.some(({ keys }) => Object.keys(keys).some((key) => !lacks(file, key)))) return;
  for (const key of RULE_KEYS.filter((other) => !lacks(file, other))) {
    if (key === "alwaysApply" && isTrue(file.data[key]) === first.isOnByDefault) continue;
    yield {
      at: keyPosition(file, key),
      message: `${first.name} ignores "${key}", so it loads this rule ${first.isOnByDefault ? "always" : "only when asked"}.`,
      hint: `Give the files that it applies to under "${first.globsKey}".`,
    };
  }
}

function* checkCommand(file: CheckedFile, hosts: readonly Host[], { allowExtra }: Repo): Iterable<Report> {
  const readers = hosts.flatMap(({ name, commands }) => (commands ? { name, keys: commands.keys as KeyTypes } : []));
  for (const { name, keys } of readers) yield* checkValueTypes(file, keys, name);
  for (const key of readers.length > 0 ? CLAUDE_COMMAND_KEYS : []) {
    if (lacks(file, key) || allowExtra.has(key) || readers.some(({ keys }) => key in keys)) continue;
    const names = listWords(
      readers.map(({ name }) => name),
      "or",
    );
    yield {
      at: keyPosition(file, key),
      message: `"${key}" is a key of ${HOSTS["claude-code"].name}, and has no effect on a command in ${names}.`,
      hint: "Remove it, and say in the text what the command must keep to.",
    };
  }
}

function* checkSkill(file: CheckedFile, hosts: readonly Host[], { corpus }: Repo): Iterable<Report> {
  // Claude Code's are judged under its target.
  for (const { name, keys = {}, userOnly } of hosts.filter((host) => host !== HOSTS["claude-code"])) {
    yield* checkValueTypes(file, keys, name);
    if (!isTrue(file.data[USER_ONLY]) || USER_ONLY in keys) continue;
    const policy = userOnly && corpus.read(childPath(folderOf(file.path), userOnly.file));
    if (policy && new RegExp(`\\b${userOnly.key}["']?:\\s*false\\b`).test(decodeText(policy).text)) continue;
    yield {
      at: keyPosition(file, USER_ONLY),
      message: `${name} ignores "${USER_ONLY}", so in ${name} the model may run this skill by itself.`,
      hint: userOnly
        ? `Add ${userOnly.file} to the skill, with \`policy: {${userOnly.key}: false}\`.`
        : `Make it a command for ${name}, as \`skillpress generate\` does.`,
    };
  }
}
