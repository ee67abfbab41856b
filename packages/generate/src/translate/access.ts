import { listWords } from "@skillpress/model/text";
import { toolName } from "@skillpress/rules/agents/tool-entries";
import type { Draft } from "./draft.ts";

/** What is between the brackets of `Bash(git *)`. */
export function scopeOf(entry: string): string | undefined {
  const scope = /\((.*)\)$/s.exec(entry)?.[1]?.trim();
  return scope === "*" ? undefined : scope;
}

/** The host's name for a tool, if it has the tool. */
export function hostTool({ format }: Pick<Draft, "format">, entry: string): string | undefined {
  const name = toolName(entry);
  const [, server, tool] = /^mcp__(.+?)(?:__(.+))?$/.exec(name) ?? [];
  if (server) return format.mcpTool?.(server, tool ?? "*");
  return format.tools && Object.hasOwn(format.tools, name) ? format.tools[name] : undefined;
}

/** For a host that takes a list of whole tools. What it cannot grant exactly, it does not grant. */
export function toolList(draft: Draft, { allow, deny, keys } = draft.access()): string[] | undefined {
  if (!allow && deny.length === 0) return undefined;
  const { host, format } = draft;
  const [key] = keys;
  const denied = new Set(deny.map((entry) => hostTool(draft, entry)));
  const wanted = (allow ?? Object.keys(format.tools ?? {})).filter((entry) => !deny.includes(toolName(entry)));
  // `server/*` would grant a tool of that server that is denied.
  const coversDenied = (tool: string): boolean =>
    denied.has(tool) || (tool.endsWith("*") && [...denied].some((it) => it?.startsWith(tool.slice(0, -1))));
  const granted = wanted.filter((entry) => {
    const tool = hostTool(draft, entry);
    return tool !== undefined && !scopeOf(entry) && !coversDenied(tool);
  });
  const lost = wanted.filter((entry) => !granted.includes(entry));
  if (lost.length > 0)
    draft.drop(key, `${host} cannot grant ${listWords(lost, "or")} as written, so the agent goes without.`, "warning");
  if (!allow)
    draft.drop(
      key,
      `${host} can only list what is allowed, so the agent gets its other built-in tools and no MCP tools.`,
    );

  const tools = [...new Set(granted.flatMap((entry) => hostTool(draft, entry) ?? []))];
  const gained = Object.entries(format.tools ?? {}).filter(
    ([name, tool]) => tools.includes(tool) && !granted.includes(name),
  );
  for (const [name, tool] of gained)
    draft.loosen(key, `On ${host}, \`${tool}\` also lets the agent do what ${name} does.`);
  return tools;
}

/** For a host that knows only "read-only" and "anything". */
export function isReadOnly(draft: Draft): boolean {
  const { allow, deny, isOnlyReadOnly, keys } = draft.access();
  if (!allow && deny.length === 0) return false;
  const has = (tool: string): boolean =>
    !deny.includes(tool) && (allow?.some((entry) => toolName(entry) === tool) ?? true);
  const readOnly = !has("Write") && !has("Edit");
  const outcome = readOnly ? "is read-only, but may use any tool that reads" : "may use every tool";
  if (!isOnlyReadOnly) draft.loosen(keys[0], `${draft.host} has no tool lists, so the agent ${outcome}.`);
  return readOnly;
}
