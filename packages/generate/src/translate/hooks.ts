import { groupBy } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import type { Hook } from "../source/plugin.ts";
import { hostTool } from "./access.ts";
import type { Findings } from "./findings.ts";
import type { PackageFormat } from "./format.ts";
import { mapStrings, PLUGIN_ROOT } from "./variables.ts";

export const HOOKS_FILE = "hooks/hooks.json";
/** A hook on one of these can forbid something. */
const GUARDS = new Set(["PreToolUse", "PermissionRequest", "UserPromptSubmit"]);

/** Events that a host calls what Claude Code does. */
export function sameEvents(...events: string[]): Record<string, string> {
  return Object.fromEntries(events.map((event) => [event, event]));
}

/** The content of the host's hooks file, or nothing if it can run none of them. */
export function translateHooks(hooks: Hook[], format: PackageFormat, findings: Findings): object | undefined {
  const kept = hooks.flatMap((hook) => translateHook(hook, format, findings) ?? []);
  if (kept.length === 0) return undefined;
  if (format.hooks?.write) return format.hooks.write(kept);
  const events = [...groupBy(kept, ({ event }) => event)].map(([event, all]) => [
    event,
    [...groupBy(all, ({ matcher }) => matcher)].map(([matcher, some]) => ({
      matcher,
      hooks: some.map(({ handler }) => handler),
    })),
  ]);
  return { hooks: Object.fromEntries(events) };
}

function translateHook(hook: Hook, format: PackageFormat, findings: Findings): Hook | undefined {
  const { host } = findings;
  const lose = (key: string, message: string): undefined =>
    void findings.add(
      "warning",
      hook.at(key),
      GUARDS.has(hook.event) ? "loosened-restriction" : "not-expressible",
      message,
    );
  const { hooks } = format;
  if (!hooks) return lose("event", `${host} takes no hooks from a package, so this ${hook.event} hook does not run.`);
  const isOwn = hook.writtenFor === format.host;
  const event = hooks.events[hook.event] ?? (isOwn ? hook.event : undefined);
  if (!event) return lose("event", `${host} has no ${hook.event} event, so this hook does not run.`);
  const { type, command, timeout, ...rest } = hook.handler;
  if (!isOwn && type !== "command")
    return lose("type", `${host} runs only commands as hooks, so this one does not run.`);

  const parts = hook.matcher?.split("|") ?? [];
  const needsNames =
    hook.event.includes("ToolUse") && !format.readsClaudeSyntax && !/^\.?\*$/.test(hook.matcher ?? "*");
  const names = needsNames ? parts.map((part) => toolPattern(part, format)) : parts;
  const unknown = parts.filter((_, index) => names[index] === undefined);
  if (unknown.length > 0)
    lose("matcher", `${host} has no tool that matches ${unknown.join("|")}, so the hook does not run for that.`);
  if (parts.length > 0 && unknown.length === parts.length) return undefined;

  if (!isOwn) {
    for (const key of Object.keys(rest))
      findings.add(
        "warning",
        hook.at(key),
        "not-expressible",
        `${host} has no \`${key}\` in a hook, so it is left out.`,
      );
    if (!hooks.speaksClaude || hook.writtenFor !== "claude-code") {
      const message = `${host} gives a hook other input than ${HOSTS[hook.writtenFor].name} does, and may read its answer otherwise.`;
      const kind = GUARDS.has(hook.event) ? "loosened-restriction" : "not-expressible";
      findings.add("warning", hook.at(), kind, message, "Try the script on this host.");
    }
  }
  const scaled = typeof timeout === "number" ? Math.ceil(timeout * (hooks.perSecond ?? 1)) : undefined;
  const handler = { type, command, timeout: scaled, ...(isOwn && rest) };
  return {
    ...hook,
    event,
    matcher: [...new Set(names)].filter(Boolean).join("|") || undefined,
    handler: mapStrings(handler, (text) => text.replaceAll(PLUGIN_ROOT, () => format.root?.hooks ?? PLUGIN_ROOT)),
  };
}

function toolPattern(part: string, format: PackageFormat): string | undefined {
  const name = part.replace(/^[\s^(]+|[\s$)]+$/g, "");
  if (format.hooks?.takesClaudeTools) return part;
  return hostTool({ format }, name === "Task" ? "Agent" : name === "MultiEdit" ? "Edit" : name);
}
