import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { listWords } from "@skillpress/model/text";
import { toolName } from "@skillpress/rules/agents/tool-entries";
import { hostTool, scopeOf } from "../translate/access.ts";
import type { Draft } from "../translate/draft.ts";
import type { PackageFormat } from "../translate/format.ts";
import { reportUnfilled } from "../translate/unfilled.ts";
import { mapStrings } from "../translate/variables.ts";

const { folder } = HOSTS.opencode;
/** The tools whose patterns mean to it what they mean to Claude Code. */
const SCOPED = new Set(["bash", "task", "skill"]);

// It has no packages: this is a tree to copy into a project. One value that it does not know stops it from starting.
export const opencode: PackageFormat = {
  host: "opencode",
  folder,
  installedAt: () => folder,
  reserved: /^(?:(?:agent|command|skill|modes?|plugins?|tools?|themes)\/|(?:package\.json|opencode\.jsonc?)$)/,
  manifest: {
    path: "../opencode.json",
    write: (_, { servers, paths }) => ({
      $schema: "https://opencode.ai/config.json",
      ...(paths.some((path) => path.startsWith("rules/")) && { instructions: [`${folder}/rules/*.md`] }),
      mcp: servers,
    }),
  },
  userOnlyAsCommand: true,
  tools: {
    Bash: "bash",
    Read: "read",
    Write: "edit",
    Edit: "edit",
    Grep: "grep",
    Glob: "glob",
    LS: "list",
    WebFetch: "webfetch",
    WebSearch: "websearch",
    Agent: "task",
    AskUserQuestion: "question",
    TodoWrite: "todowrite",
    Skill: "skill",
  },
  mcpTool: (server, tool) => `${server}_${tool}`,
  models: /^[\w.-]+\/./,
  root: { servers: folder },
  commandSyntax: { all: "$ARGUMENTS", nth: (index) => `$${index + 1}`, shell: (command) => `!\`${command}\`` },

  skill: (draft) =>
    draft.markdown({
      name: draft.name,
      description: draft.description(HOSTS.spec.characters.description),
      ...draft.keepOthers(),
    }),
  command: {
    path: (names) => `commands/${names.join("-")}.md`,
    write(draft) {
      draft.userOnly();
      const subtask = draft.take("context") === "fork" || undefined;
      return draft.markdown({
        description: draft.description(),
        model: draft.model(),
        subtask,
        ...draft.keep("subtask"),
      });
    },
  },
  agent: {
    path: ([name]) => `agents/${name}.md`,
    write: (draft) =>
      draft.markdown({
        description: draft.description(),
        mode: /^(?:primary|all)$/.test(String(draft.part.data.mode)) ? draft.take("mode") : "subagent",
        model: draft.model(),
        temperature: draft.number("temperature"),
        steps: draft.number("steps", "maxTurns", "max_turns"),
        permission: isRecord(draft.part.data.permission) ? draft.take("permission") : permissions(draft),
      }),
  },
  rule: { path: ([name]) => `rules/${name}.md`, write: (draft) => draft.ruleInProse() },

  servers: {
    write({ data, at }, findings) {
      const withVariables = mapStrings(data, (text) => text.replace(/\$\{(\w+)\}/g, "{env:$1}"));
      const { command, args = [], env, cwd, url, headers } = withVariables;
      reportUnfilled(withVariables, at(), findings);
      return url
        ? { type: "remote", url, headers }
        : { type: "local", command: [command, args].flat(), environment: env, cwd };
    },
  },
};

/** The last rule that matches wins. */
function permissions(draft: Draft): object | undefined {
  const { allow, deny, keys } = draft.access();
  if (!allow && deny.length === 0) return undefined;
  const rules: Record<string, string | Record<string, string>> = allow ? { "*": "deny" } : {};
  const lost: string[] = [];
  const set = (entry: string, verdict: "allow" | "deny"): void => {
    const [tool, scope] = [hostTool(draft, entry), scopeOf(entry)];
    const before = tool === undefined ? undefined : rules[tool];
    if (tool && scope && SCOPED.has(tool)) {
      if (before === verdict || (verdict === "deny" && allow && !before)) return;
      const patterns = (tool === "bash" ? [scope.replace(/:\*$/, " *")] : scope.split(/\s*,\s*/)).map((it) => [
        it,
        verdict,
      ]);
      const others = typeof before === "string" ? { "*": before } : (before ?? (allow && { "*": "deny" }));
      rules[tool] = { ...others, ...Object.fromEntries(patterns) };
    } else if (tool && (!scope || verdict === "deny")) rules[tool] = verdict;
    else if (verdict === "allow") lost.push(entry);
  };
  for (const entry of allow ?? []) set(entry, "allow");
  for (const entry of deny) set(entry, "deny");

  if (lost.length > 0)
    draft.drop(
      keys[0],
      `${draft.host} cannot grant ${listWords(lost, "or")} as written, so the agent goes without.`,
      "warning",
    );
  const gained = rules.edit === "allow" && ["Write", "Edit"].find((tool) => !allow?.map(toolName).includes(tool));
  if (gained) draft.loosen(keys[0], `On ${draft.host}, \`edit\` also lets the agent do what ${gained} does.`);
  return rules;
}
