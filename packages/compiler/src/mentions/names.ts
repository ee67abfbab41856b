import { append, groupBy, oncePerObject } from "@skillpress/model/collections";
import { slugify } from "@skillpress/model/ids";
import { baseName, folderOf, withoutExtension } from "../discover/paths.ts";
import type { Place } from "../discover/place.ts";
import { type AtomNode, type LinkedFile, ownNode } from "../link/node.ts";
import type { Callable, Spelling } from "./spelling.ts";

/** What a host tries for each way of writing a name. A skill can be run as a command, and a command as a skill. Authors call an agent a skill too. */
const SEARCH_ORDER: Record<Callable | "any", Callable[]> = {
  skill: ["skill", "command", "agent"],
  command: ["command", "skill"],
  agent: ["agent", "skill"],
  any: ["skill", "agent", "command"],
};

/** The skills, agents and commands of a repo, by each name that a host knows them by. */
export class Names {
  /** Files, since linking an edit gives a file new nodes. */
  readonly #files = new Map<string, LinkedFile[]>();
  /** By `keyIn`, and by `git:commit` if called so. A catalogue may have thousands of one name to choose among. */
  readonly #inPlugin = new Map<string, LinkedFile[]>();
  readonly #plugins = new Set<string>();
  readonly #pack: string;

  constructor(files: readonly LinkedFile[], packName: string) {
    this.#pack = slugify(packName);
    for (const file of files) {
      const node = ownNode(file);
      if (!SEARCH_ORDER.any.includes(node.role as Callable)) continue;
      const prefix = /^[^:]*:/.exec(node.draft.name)?.[0];
      for (const { path, place } of [{ path: file.unit.path, place: file.place }, ...file.aliases]) {
        const byPath = node.role === "skill" ? baseName(folderOf(path)) : withoutExtension(baseName(path));
        const plugin = pluginOf(place);
        if (plugin) this.#plugins.add(plugin);
        // Of `git:commit`, a text's words show only the last part.
        const names = [node.draft.name, byPath].map((name) => slugify(name.slice(name.lastIndexOf(":") + 1)));
        for (const name of new Set(names.filter(({ length }) => length > 1))) {
          append(this.#files, name, file);
          append(this.#inPlugin, keyIn(plugin, name), file);
          if (prefix) append(this.#inPlugin, prefix + name, file);
        }
      }
    }
  }

  has(name: string): boolean {
    return this.#files.has(name);
  }

  all(): string[] {
    return [...this.#files.keys()];
  }

  files(name: string): readonly LinkedFile[] {
    return this.#files.get(name) ?? [];
  }

  /** Whether `plugin:` stands for something in this repo. */
  hasPlugin(plugin: string): boolean {
    return this.#plugins.has(slugify(plugin)) || slugify(plugin) === this.#pack;
  }

  /** In the plugin that is named, or else in the file's own before any other. Nothing if it could be several. */
  resolve(name: string, { role, plugin }: Spelling, from: LinkedFile): AtomNode | undefined {
    const wanted = plugin === undefined ? pluginOf(from.place) : slugify(plugin);
    const own = this.#inPlugin.get(keyIn(wanted, name)) ?? [];
    const prefixed = plugin === undefined ? undefined : this.#inPlugin.get(`${plugin}:${name}`);
    const mayBeElsewhere = plugin === undefined || wanted === this.#pack;
    for (const scope of [prefixed ? [...own, ...prefixed] : own, mayBeElsewhere ? this.files(name) : []]) {
      const roles = byRole(scope);
      const files = SEARCH_ORDER[role ?? "any"].map((tried) => roles.get(tried)).find(Boolean);
      if (!files) continue;
      const file = files.length === 1 ? files[0] : nearest(files, from);
      return file && ownNode(file);
    }
    return undefined;
  }
}

const byRole = oncePerObject((files: readonly LinkedFile[]) => {
  const groups = groupBy(new Set(files), (file) => ownNode(file).role);
  for (const [role, named] of groups) {
    // A namesake in another host's folder is most often the same thing again.
    const plain = named.filter(({ unit }) => !unit.naming);
    if (plain.length > 0) groups.set(role, plain);
  }
  return groups;
});

const byHome = oncePerObject((files: readonly LinkedFile[]) => groupBy(files, ({ place }) => homeOf(place)));

function keyIn(plugin: string | undefined, name: string): string {
  return plugin === undefined ? name : `${plugin} ${name}`;
}

function pluginOf({ plugin }: Place): string | undefined {
  return plugin && slugify(plugin.name);
}

function homeOf({ skill }: Place): string | undefined {
  return skill && folderOf(folderOf(skill));
}

/** A host loads one folder of skills, so a namesake beside the file's own skill wins over one in another folder. */
function nearest(files: readonly LinkedFile[], { place }: LinkedFile): LinkedFile | undefined {
  const beside = place.skill ? byHome(files).get(homeOf(place)) : undefined;
  return beside?.length === 1 ? beside[0] : undefined;
}
