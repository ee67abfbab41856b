import { HOSTS, type HostName } from "@skillpress/model/hosts/table";
import { pluginName } from "../config/plugin-name.ts";
import { baseName, endsInPath, folderOf, isCompanion, isMarkdown, isPrime, pathBelow } from "./paths.ts";

/**
 * What a Markdown file is by its path alone. A `document` is compiled whatever it holds; an `other` file only if its
 * frontmatter makes it a typed atom or a card file.
 */
export type PathRole = "skill" | "agent" | "command" | "rule" | "document" | "other";

/** What a file would be without its host's conventions. `none` is for one that is not Markdown by its name. */
export type PlainRole = "document" | "other" | "none";

export interface Plugin {
  folder: string;
  name: string;
}

/** Where a file stands in the repo. */
export interface Place {
  /** The SKILL.md of the nearest skill that holds the file. */
  skill?: string;
  /** The nearest plugin of any host. */
  plugin?: Plugin;
  /** The nearest Claude Code plugin. Only those give ids a scope. */
  scopePlugin?: Plugin;
  /** Whose plugin, project folder or kind of file it is. Absent if nothing says. */
  hosts?: readonly HostName[];
  /** Set where `role` comes from a host's conventions. Ids follow this one, so that knowing a host moves none. */
  plainRole?: PlainRole;
  /** Absent unless the file is Markdown. */
  role?: PathRole;
  /** For an agent, command or rule, the folder of those that holds it. */
  roleFolder?: string;
  /** Set for a `.prime` file that is a source. */
  isPrimeSource?: true;
  /** Set for a file that `ship` does not name. It may be read, but is never copied. */
  isWithheld?: true;
}

/** The nearest of each, in a folder or above it. */
type Surroundings = Pick<Place, "skill" | "plugin" | "roleFolder">;

const CLAUDE = HOSTS["claude-code"];

export function placeFiles(
  paths: readonly string[],
  read: (path: string) => Uint8Array | undefined,
): Map<string, Place> {
  const skills = new Map<string, string>();
  const plugins = new Map<string, Plugin>();
  const marketplaces = new Set<string>();
  for (const path of paths) {
    const folder = folderOf(path);
    // In byte order SKILL.md comes before its other spellings, and so wins over them.
    if (isSkillFile(path) && !skills.has(folder)) skills.set(folder, path);
    if (endsInPath(path, CLAUDE.plugin.marketplace)) marketplaces.add(folderOf(folder));
    if (endsInPath(path, CLAUDE.plugin.manifest)) {
      const name = pluginName(read(path) ?? new Uint8Array()) ?? baseName(folderOf(folder));
      plugins.set(folderOf(folder), { folder: folderOf(folder), name });
    }
  }

  // A plugin needs no manifest of its own: a marketplace may describe it, or it may just have skills beside agents.
  const skillHomes = new Set(
    [...skills.keys()]
      .map(folderOf)
      .filter((at) => baseName(at) === "skills")
      .map(folderOf),
  );
  const isHostFolder = (folder: string): boolean =>
    baseName(folder) === CLAUDE.folder ||
    plugins.has(folder) ||
    marketplaces.has(folder) ||
    skillHomes.has(folder) ||
    (baseName(folderOf(folder)) === "plugins" && marketplaces.has(folderOf(folderOf(folder))));

  const known = new Map<string, Surroundings>();
  const surroundingsOf = (folder: string): Surroundings => {
    let found = known.get(folder);
    if (!found) {
      const above = folder === "" ? undefined : surroundingsOf(folderOf(folder));
      const hasRole = /^(?:agents|commands)$/i.test(baseName(folder)) && isHostFolder(folderOf(folder));
      found = {
        skill: skills.get(folder) ?? above?.skill,
        plugin: plugins.get(folder) ?? above?.plugin,
        roleFolder: hasRole ? folder : above?.roleFolder,
      };
      known.set(folder, found);
    }
    return found;
  };

  const place = (path: string): Place => {
    const { skill, plugin, roleFolder } = surroundingsOf(folderOf(path));
    // In a skill it is a template or an example, unless it is kept where a Prime pack keeps its atoms.
    const isPrimeSource = isPrime(path) && (!skill || pathBelow(folderOf(skill), path).startsWith("primes/"));
    if (isPrimeSource) return { skill, plugin, isPrimeSource };
    if (!isMarkdown(path)) return { skill, plugin };
    return Object.assign({ skill, plugin }, roleByPath(path, skill, roleFolder));
  };
  return new Map(paths.map((path) => [path, place(path)]));
}

function isSkillFile(path: string): boolean {
  if (!/skill\.md$/i.test(path)) return false;
  const name = baseName(path);
  // `commands/skill.md` is a command called "skill", and `references/skill.md` a page about skills.
  const isOrdinaryName = /^(?:agents|commands|references?|docs|templates)$/i.test(baseName(folderOf(path)));
  return name === "SKILL.md" || (name.toLowerCase() === "skill.md" && !isOrdinaryName);
}

function roleByPath(path: string, skill?: string, roleFolder?: string): Pick<Place, "role" | "roleFolder"> {
  if (path === skill) return { role: "skill" };
  if (isCompanion(path)) return { role: "other" };
  const isSkillsOwn = skill !== undefined && roleFolder !== undefined && folderOf(skill).length > roleFolder.length;
  if (roleFolder !== undefined && !isSkillsOwn && !/^(?:AGENTS|CLAUDE)\.md$/.test(pathBelow(roleFolder, path))) {
    return { role: baseName(roleFolder).toLowerCase() === "agents" ? "agent" : "command", roleFolder };
  }
  if (/\.agent\.md$/i.test(path)) return { role: "agent" };
  return { role: skill === undefined ? "other" : "document" };
}
