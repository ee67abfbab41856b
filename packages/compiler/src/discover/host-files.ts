import { once } from "@skillpress/model/collections";
import { HOSTS, type HostName, hostsWith, INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { baseName, folderOf, isCompanion, isMarkdown } from "./paths.ts";
import type { Place, Plugin } from "./place.ts";
import { findPluginHomes } from "./plugin-homes.ts";

type HostRole = "agent" | "command" | "rule";

/** The nearest of each, in a folder or above it. */
interface Surroundings {
  hosts?: readonly HostName[];
  plugin?: Plugin;
  part?: { role: HostRole; folder: string; isInProject: boolean };
}

const ROLE_BY_FOLDER = new Map<string, HostRole>([
  ["agents", "agent"],
  ["commands", "command"],
  ["rules", "rule"],
]);
const PROJECTS = new Map(hostsWith("project").map((host) => [HOSTS[host].project.folder as string, host]));
const ENDINGS = hostsWith("endings").flatMap((host) =>
  Object.entries(HOSTS[host].endings).map(([role, ending]) => ({ host, role: role as HostRole, ending })),
);

/** Adds to each place which hosts it is for, and finds the rules, prompts, agents and commands of every host. */
export function recogniseHostFiles(
  places: ReadonlyMap<string, Place>,
  read: (path: string) => Uint8Array | undefined,
): void {
  const homes = findPluginHomes([...places.keys()], read);
  const skillHomes = new Set<string>();
  for (const [path, { role }] of places) {
    const holder = role === "skill" ? folderOf(folderOf(path)) : "";
    if (baseName(holder) === "skills") skillHomes.add(folderOf(holder));
  }

  const surroundingsOf: (folder: string) => Surroundings = once((folder: string): Surroundings => {
    const above = folder === "" ? {} : surroundingsOf(folderOf(folder));
    const [name, parent, home] = [baseName(folder), folderOf(folder), homes.get(folder)];
    const project = PROJECTS.get(name);
    if (home || project) return { hosts: home?.hosts ?? [project as HostName], plugin: home?.plugin ?? above.plugin };
    // Several hosts read `.agents/`, and nothing is known of other tools' folders.
    if (name.startsWith(".")) return { plugin: above.plugin };

    const role = above.part ? undefined : ROLE_BY_FOLDER.get(name.toLowerCase());
    const owner = PROJECTS.get(baseName(parent));
    const holdsRole = owner
      ? HOSTS[owner].project.holds.some((held) => held === name.toLowerCase())
      : homes.has(parent) || (skillHomes.has(parent) && !baseName(parent).startsWith("."));
    return role && holdsRole ? { ...above, part: { role, folder, isInProject: owner !== undefined } } : above;
  });

  for (const [path, place] of places) {
    const { hosts, plugin, part } = surroundingsOf(folderOf(path));
    place.scopePlugin = place.plugin;
    place.plugin = plugin ?? place.plugin;
    place.hosts = hosts;
    const lowerPath = path.toLowerCase();
    const named = ENDINGS.find(({ ending }) => lowerPath.endsWith(ending));
    const { role = "other", skill } = place;
    if (role === named?.role) place.hosts = [named.host];
    if ((role !== "other" && role !== "document") || !(named || (part && isPartFile(path)))) continue;
    // In a skill it is a reference or a template, unless the skill is the whole repo and this is the project's own.
    if (skill !== undefined && !(folderOf(skill) === "" && (part?.isInProject || path.startsWith(".")))) continue;

    place.plainRole = isMarkdown(path) ? role : "none";
    place.role = named?.role ?? part?.role;
    place.roleFolder = part && part.role === place.role ? part.folder : folderOf(path);
    if (named) place.hosts = [named.host];
  }
}

export function isPartFile(path: string): boolean {
  return isMarkdown(path) && !isCompanion(path) && !INSTRUCTION_FILES.includes(baseName(path));
}

/** A rule's or prompt's path without the ending that marks it as one. */
export function withoutHostEnding(path: string): string {
  const named = ENDINGS.find(({ ending }) => path.toLowerCase().endsWith(ending));
  return named ? path.slice(0, -named.ending.length) : path;
}

/** Whether a rule that says nothing of when it applies is always loaded. A plugin of no known host is Claude Code's. */
export function isOnByDefault({ hosts = ["claude-code"] }: Place): boolean {
  return hostsWith("rules").some((host) => hosts.includes(host) && HOSTS[host].rules.isOnByDefault);
}
