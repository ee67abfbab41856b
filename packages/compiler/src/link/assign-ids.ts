import type { Role } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { foldCase, idProblem, nameOf, safeName, scopeOf, slugify, toScope } from "@skillpress/model/ids";
import { withoutHostEnding } from "../discover/host-files.ts";
import { ancestors, baseName, folderOf, pathBelow, withoutExtension } from "../discover/paths.ts";
import type { Place } from "../discover/place.ts";
import type { AtomDraft } from "../lower/unit.ts";
import type { Memo, Memos } from "../memos.ts";
import { type AtomNode, allNodes, type LinkedFile, locate, ownDraft, ownNode } from "./node.ts";

/** A plugin at the root is the pack, so `--name` and the configuration can rename it. */
export function scopeFor({ scopePlugin: plugin }: Place, packName: string): string {
  if (plugin && plugin.folder !== "") return toScope(plugin.name);
  return idProblem(`${packName}/name`) ? toScope(packName) : packName;
}

/**
 * Gives every atom an id that is unique on any file system, and fills in each file's nodes.
 * Explicit ids go first, then files, then sections, so that editing a heading never moves a file's id. Files that
 * only a host's conventions make sources go after all others. `taken` has the atoms of other files, by folded id.
 */
export function assignIds(
  files: readonly LinkedFile[],
  packName: string,
  memos: Memos,
  taken = new Map<string, AtomNode>(),
): { diagnostics: Diagnostic[]; broken: Set<AtomNode> } {
  const diagnostics: Diagnostic[] = [];
  const broken = new Set<AtomNode>();
  const nextNumber = new Map<string, number>();
  const byPath = new Map(files.map((file) => [file.unit.path, file]));
  for (const file of files) file.nodes = file.unit.atoms.map((draft) => toNode(draft, file));

  const take = (node: AtomNode, id: string, folded = foldCase(id)): boolean => {
    if (taken.has(folded)) return false;
    node.id = id;
    taken.set(folded, node);
    return true;
  };
  /** `fallbacks` are for when the name is taken. Failing those too, it gets a number. */
  const claim = (node: AtomNode, scope: string, name: string, fallbacks?: () => string[]): void => {
    const first = `${scope}/${safeName(name)}`;
    if (take(node, first) || fallbacks?.().some((other) => take(node, `${scope}/${safeName(other)}`))) return;
    let number = nextNumber.get(first) ?? 2;
    while (!take(node, `${scope}/${safeName(`${name}-${number++}`)}`));
    nextNumber.set(first, number);
  };

  const wantedBefore = memos.of<AtomDraft, WantedId>(wantedId);
  const claimAll = (nodes: AtomNode[]): void => {
    for (const node of nodes) {
      const fault = node.draft.declared.id && claimExplicit(node, scopeFor(node.file.place, packName), taken);
      if (fault) diagnostics.push(fault);
      if (fault) broken.add(node);
    }
    const byRole = groupBy(nodes, ({ role, file }) => (role === "section" ? role : idRole(file, role)));
    for (const role of ["skill", "agent", "command", "atom", "document", "rule"] as const) {
      for (const node of byRole.get(role) ?? []) {
        const { file } = node;
        const skill = role === "document" ? byPath.get(file.place.skill ?? "")?.nodes[0] : undefined;
        node.parent = skill?.id;
        if (node.id) continue;
        if (skill) {
          const [short = "", long = ""] = documentSlugs(file).map((slug) => `${nameOf(skill.id)}--${slug}`);
          claim(node, scopeOf(skill.id), short, () => [long]);
        } else claim(node, scopeFor(file.place, packName), fileSlug(file, []), () => slugsBehindFolders(file));
      }
    }
    for (const section of byRole.get("section") ?? []) {
      const { id } = ownNode(section.file);
      section.parent = id;
      if (section.id) continue;
      const wanted = wantedId(section.draft, id, wantedBefore);
      if (!take(section, wanted.id, wanted.folded)) claim(section, scopeOf(id), sectionName(section.draft, id));
    }
  };
  claimAll(allNodes(files.filter(({ unit }) => unit.naming !== "last")));
  claimAll(allNodes(files.filter(({ unit }) => unit.naming === "last")));
  return { diagnostics, broken };
}

/** The role that decides the form of a file's id. */
function idRole({ unit, place }: LinkedFile, role: Role): Role | "rule" {
  if (unit.naming === "as-document") return "document";
  return unit.naming === "last" && place.role === "rule" ? "rule" : role;
}

function sectionName({ slug }: AtomDraft, parent: string): string {
  return `${nameOf(parent)}--${slug}`;
}

interface WantedId {
  parent: string;
  id: string;
  folded: string;
}

/** Most atoms are sections, and the same string as before is much quicker to sort and to look up. */
function wantedId(section: AtomDraft, parent: string, wantedBefore: Memo<AtomDraft, WantedId>): WantedId {
  const before = wantedBefore.get(section);
  if (before?.parent === parent) return before;
  const id = `${scopeOf(parent)}/${safeName(sectionName(section, parent))}`;
  return wantedBefore.set(section, { parent, id, folded: foldCase(id) });
}

function toNode(draft: AtomDraft, file: LinkedFile): AtomNode {
  const { kind, role, declared, lines } = draft;
  return {
    id: "",
    kind,
    role,
    parent: undefined,
    status: declared.status,
    at: locate(file, { line: lines[0], column: 1 }),
    kindIsInferred: declared.kind === undefined && (role === "document" || role === "section"),
    edges: [],
    contract: undefined,
    contractAt: declared.contractAt && locate(file, declared.contractAt),
    draft,
    file,
  };
}

function claimExplicit(node: AtomNode, scope: string, taken: Map<string, AtomNode>): Diagnostic | undefined {
  const written = node.draft.declared.id;
  if (!written) return undefined;
  const id = qualifyId(written.text, scope);
  const at = locate(node.file, written);
  const problem = idProblem(id);
  if (problem) {
    const suggestion = `${id.includes("/") ? toScope(scopeOf(id)) : scope}/${safeName(slugify(nameOf(id)) || "name")}`;
    return diagnostic("error", at, {
      rule: "atom/invalid-id",
      message: `"${written.text}" cannot be an id: ${problem}.`,
      hint: `Use "${suggestion}".`,
    });
  }
  const rival = taken.get(foldCase(id));
  if (!rival) {
    node.id = id;
    taken.set(foldCase(id), node);
    return undefined;
  }
  const clash = rival.id === id ? "is also the id of" : `differs only in case from "${rival.id}", the id of`;
  return diagnostic("error", at, {
    rule: "atom/duplicate-id",
    message: `"${id}" ${clash} an atom in ${rival.at.file}.`,
    hint: "Give one of them another id.",
    related: [{ ...locate(rival.file, rival.draft.declared.id ?? rival.at), message: "The other one." }],
  });
}

function qualifyId(written: string, scope: string): string {
  return (written.startsWith("@") ? written : `${scope}/${written}`).normalize("NFC");
}

/** The path that stands for a file: a skill's folder, or else its own. */
function homeOf(file: LinkedFile): string {
  return ownDraft(file).role === "skill" ? folderOf(file.unit.path) : file.unit.path;
}

function fileSlug(file: LinkedFile, folders: readonly string[]): string {
  const role = idRole(file, ownDraft(file).role);
  const home = homeOf(file);
  const prefix = role === "agent" || role === "command" || role === "rule" ? `${role}-` : "";
  const fileName = withoutExtension(role === "rule" ? withoutHostEnding(baseName(home)) : baseName(home));
  const own = role !== "rule" && (prefix || home === "") ? ownDraft(file).name : fileName;
  const inPlugin = pathBelow(file.place.scopePlugin?.folder ?? "", home);
  const plain = slugify(role === "document" ? withoutExtension(inPlugin) : own);
  return prefix + [...folders, plain || role].join("-");
}

/** The name behind ever more of its folders. */
function slugsBehindFolders(file: LinkedFile): string[] {
  const folders = [...ancestors(homeOf(file))]
    .map((folder) => slugify(baseName(folder)))
    .filter((slug) => !/^(?:|skills|agents|commands)$/.test(slug))
    .filter((slug) => file.unit.naming !== "last" || !/^(?:rules|instructions|prompts)$/.test(slug));
  return folders.map((_, count) => fileSlug(file, folders.slice(0, count + 1).reverse()));
}

function documentSlugs({ unit, place }: LinkedFile): string[] {
  const inner = withoutExtension(pathBelow(folderOf(place.skill ?? ""), unit.path));
  return [inner.replace(/^references?\//i, ""), inner].map((path) => slugify(path) || "document");
}
