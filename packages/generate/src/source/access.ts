import { isTrue } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { toolEntries, toolName } from "@skillpress/rules/agents/tool-entries";
import { FORMATS } from "../hosts/list.ts";
import type { Access } from "../translate/vocabulary.ts";
import type { Part } from "./parts.ts";

const KNOWN: readonly string[] = HOSTS["claude-code"].agents.tools;
const OLDER_NAMES = new Map([
  ["Task", "Agent"],
  ["MultiEdit", "Edit"],
]);
const CHANGE_THINGS = ["Write", "Edit", "NotebookEdit", "Bash"];

/** What Claude Code calls a tool of any host. One that is not known keeps its name. */
export function claudeTools(entry: string): string[] {
  const name = toolName(entry);
  if (KNOWN.includes(name)) return [(OLDER_NAMES.get(name) ?? name) + entry.slice(name.length)];
  // Copilot's `edit/editFiles` is one of the `edit` tools.
  const theirs = name.split("/")[0];
  const meant = FORMATS.flatMap(({ tools }) => Object.entries(tools ?? {}).filter(([, tool]) => tool === theirs));
  const names = meant.length > 0 ? meant.map(([tool]) => tool) : KNOWN.filter((tool) => tool.toLowerCase() === name);
  return names.length > 0 ? [...new Set(names)] : [entry];
}

/** What an agent may use, however its own host has that written. */
export function accessOf({ data }: Part): Access {
  const { tools, disallowedTools, permission } = data;
  const switches = Object.entries({ ...(isRecord(tools) && tools), ...(isRecord(permission) && permission) });
  const listed = isRecord(tools) || (!Array.isArray(tools) && !tools) ? undefined : toolEntries(tools);
  const isOff = (value: unknown): boolean =>
    value === false || value === "deny" || (isRecord(value) && isOff(value["*"]));
  const off = switches.filter(([, value]) => isOff(value)).map(([tool]) => tool);
  const on = switches.filter(([, value]) => !isOff(value)).map(([tool]) => tool);
  const allow = off.includes("*") ? on : listed?.includes("*") ? undefined : listed;
  const deny = [...toolEntries(disallowedTools), ...off.filter((tool) => tool !== "*")].flatMap(claudeTools);
  const isReadOnly = isTrue(data.readonly) || data.permissionMode === "plan" || data.sandbox_mode === "read-only";
  return {
    allow: allow && [...new Set(allow.flatMap(claudeTools))],
    deny: [...new Set([...deny, ...(isReadOnly ? CHANGE_THINGS : [])])],
    isOnlyReadOnly: isReadOnly && !allow && deny.length === 0,
    keys: [
      ...["tools", "disallowedTools", "readonly"].filter((key) => key in data),
      ...(data.permissionMode === "plan" ? ["permissionMode"] : []),
      ...(data.sandbox_mode === "read-only" ? ["sandbox_mode"] : []),
    ],
  };
}
