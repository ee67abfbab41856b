import type { LineRange } from "@skillpress/model/atom";
import { append } from "@skillpress/model/collections";
import { foldCase, scopeOf, slugify } from "@skillpress/model/ids";
import { baseName, folderOf } from "../discover/paths.ts";
import { scopeFor } from "./assign-ids.ts";
import { type AtomNode, type LinkedFile, ownNode } from "./node.ts";

/** A skill under one of its names. An identical copy adds its own plugin's scope. */
interface SkillEntry {
  node: AtomNode;
  scope: string;
}

/** Everything that a reference or link can name. */
export class Symbols {
  readonly byId = new Map<string, AtomNode>();
  readonly byPath = new Map<string, LinkedFile>();
  /** By folded name and by folded folder. */
  readonly skills = new Map<string, SkillEntry[]>();
  readonly markers = new Map<string, LinkedFile[]>();
  readonly scopes = new Set<string>();
  /** The ids that identical copies would have had. */
  readonly #copyIds = new Map<string, AtomNode>();
  readonly #anchors = new Map<string, Map<string, LineRange>>();

  constructor(
    files: readonly LinkedFile[],
    readonly packName: string,
  ) {
    this.scopes.add(scopeFor({}, packName));
    for (const file of files) {
      for (const node of file.nodes) {
        this.byId.set(node.id, node);
        if (node.role !== "section" || node.draft.declared.id) this.scopes.add(scopeOf(node.id));
      }
      for (const marker of new Set(file.unit.markers)) append(this.markers, marker, file);
      const node = ownNode(file);
      for (const { path, place } of [{ path: file.unit.path, place: file.place }, ...file.aliases]) {
        this.byPath.set(path, file);
        if (node.role !== "skill") continue;
        const [scope, folder] = [scopeFor(place, packName), baseName(folderOf(path))];
        for (const name of new Set([node.draft.name, folder].filter(Boolean).map(foldCase)))
          append(this.skills, name, { node, scope });
        if (path !== file.unit.path) this.#copyIds.set(`${scope}/${slugify(folder)}`, node);
      }
    }
  }

  atom(id: string): AtomNode | undefined {
    return this.byId.get(id) ?? this.#copyIds.get(id);
  }

  anchorsOf({ path, anchors }: LinkedFile["unit"]): Map<string, LineRange> {
    if (!this.#anchors.has(path)) this.#anchors.set(path, new Map(anchors));
    return this.#anchors.get(path) as Map<string, LineRange>;
  }
}
