import { append } from "@skillpress/model/collections";
import { slugify } from "@skillpress/model/ids";
import { baseName, folderOf, withoutExtension } from "../discover/paths.ts";
import type { Place } from "../discover/place.ts";
import { type AtomNode, type LinkedFile, ownNode } from "../link/node.ts";
import type { Callable, Spelling } from "./spelling.ts";

interface Entry {
  file: LinkedFile;
  plugin: string | undefined;
}

/** What a host tries for each way of writing a name. A skill can be run as a command, and a command as a skill. Authors call an agent a skill too. */
const SEARCH_ORDER: Record<Callable | "any", Callable[]> = {
  skill: ["skill", "command", "agent"],
  command: ["command", "skill"],
  agent: ["agent", "skill"],
  any: ["skill", "agent", "command"],
};

/** The skills, agents and commands of a repo, by each name that a host knows them by. */
export class Names {
  readonly #entries = new Map<string, Entry[]>();
  readonly #plugins = new Set<string>();
  readonly #pack: string;

  constructor(files: readonly LinkedFile[], packName: string) {
    this.#pack = slugify(packName);
    for (const file of files) {
      const node = ownNode(file);
      if (!SEARCH_ORDER.any.includes(node.role as Callable)) continue;
      for (const { path, place } of [{ path: file.unit.path, place: file.place }, ...file.aliases]) {
        const byPath = node.role === "skill" ? baseName(folderOf(path)) : withoutExtension(baseName(path));
        const plugin = pluginOf(place);
        if (plugin) this.#plugins.add(plugin);
        // Of `git:commit`, a text's words show only the last part.
        const names = [node.draft.name, byPath].map((name) => slugify(name.slice(name.lastIndexOf(":") + 1)));
        for (const name of new Set(names)) if (name.length > 1) append(this.#entries, name, { file, plugin });
      }
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  all(): string[] {
    return [...this.#entries.keys()];
  }

  nodes(name: string): AtomNode[] {
    return (this.#entries.get(name) ?? []).map(({ file }) => ownNode(file));
  }

  /** Whether `plugin:` stands for something in this repo. */
  hasPlugin(plugin: string): boolean {
    return this.#plugins.has(slugify(plugin)) || slugify(plugin) === this.#pack;
  }

  /** In the plugin that is named, or else in the file's own before any other. Nothing if it could be several. */
  resolve(name: string, { role, plugin }: Spelling, from: LinkedFile): AtomNode | undefined {
    const entries = this.#entries.get(name) ?? [];
    const wanted = plugin === undefined ? pluginOf(from.place) : slugify(plugin);
    const isIn = ({ plugin: own, file }: Entry): boolean =>
      own === wanted || (plugin !== undefined && ownNode(file).draft.name.startsWith(`${plugin}:`));
    const mayBeElsewhere = plugin === undefined || wanted === this.#pack;
    for (const scope of [entries.filter(isIn), mayBeElsewhere ? entries : []]) {
      for (const tried of SEARCH_ORDER[role ?? "any"]) {
        const named = [...new Set(scope.map(({ file }) => ownNode(file)))].filter((node) => node.role === tried);
        // A namesake in another host's folder is most often the same thing again.
        const plain = named.filter(({ file }) => !file.unit.naming);
        const nodes = plain.length > 0 ? plain : named;
        if (nodes.length > 0) return nodes.length === 1 ? nodes[0] : nearest(nodes, from);
      }
    }
    return undefined;
  }
}

function pluginOf({ plugin }: Place): string | undefined {
  return plugin && slugify(plugin.name);
}

/** A host loads one folder of skills, so a namesake beside the file's own skill wins over one in another folder. */
function nearest(nodes: readonly AtomNode[], { place }: LinkedFile): AtomNode | undefined {
  const home = (skill: string | undefined): string | undefined => skill && folderOf(folderOf(skill));
  const beside = nodes.filter(({ file }) => place.skill && home(file.place.skill) === home(place.skill));
  return beside.length === 1 ? beside[0] : undefined;
}
