import type { LineRange } from "@skillpress/model/atom";
import { append, oncePerObject } from "@skillpress/model/collections";
import { foldCase, scopeOf, slugify } from "@skillpress/model/ids";
import { baseName, folderOf } from "../discover/paths.ts";
import type { SourceUnit } from "../lower/unit.ts";
import { scopeFor } from "./assign-ids.ts";
import { type AtomNode, type LinkedFile, ownNode } from "./node.ts";

/** A skill under one of its names. An identical copy adds its own plugin's scope. */
interface SkillEntry {
  file: LinkedFile;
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
  /** Each time that linking one file has looked into the sections of another, or declared an edge to it. */
  readonly ties: [from: LinkedFile, to: LinkedFile][] = [];
  /** The same for Markdown that is not compiled, by its path. */
  readonly consulted: [from: LinkedFile, path: string][] = [];
  /** The ids that identical copies would have had. */
  readonly #copyIds = new Map<string, LinkedFile>();

  /** `drafts` are the folded names of draft skills. */
  constructor(
    readonly files: readonly LinkedFile[],
    readonly packName: string,
    readonly drafts: ReadonlySet<string>,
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
          append(this.skills, name, { file, scope });
        if (path !== file.unit.path) this.#copyIds.set(`${scope}/${slugify(folder)}`, file);
      }
    }
  }

  atom(id: string, from: LinkedFile): AtomNode | undefined {
    // Whether or not there is such a section now, an edit to its file could change that.
    for (let end = id.indexOf("--"); end >= 0; end = id.indexOf("--", end + 1)) {
      this.tie(from, this.byId.get(id.slice(0, end))?.file);
    }
    return this.byId.get(id) ?? this.#copyIds.get(id)?.nodes[0];
  }

  anchorsOf(unit: SourceUnit, from: LinkedFile): Map<string, LineRange> {
    if (this.byPath.has(unit.path)) this.tie(from, this.byPath.get(unit.path));
    else this.consulted.push([from, unit.path]);
    return anchorsOf(unit);
  }

  tie(from: LinkedFile, to: LinkedFile | undefined): void {
    if (to && to !== from) this.ties.push([from, to]);
  }
}

const anchorsOf = oncePerObject(({ anchors }: SourceUnit) => new Map(anchors));
