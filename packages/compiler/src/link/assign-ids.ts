import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { foldCase, idProblem, nameOf, safeName, scopeOf, slugify, toScope } from "@skillpress/model/ids";
import { ancestors, baseName, folderOf, pathBelow, withoutExtension } from "../discover/paths.ts";
import type { Place } from "../discover/place.ts";
import type { AtomDraft } from "../lower/unit.ts";
import { type AtomNode, type LinkedFile, locate, ownDraft, topNodes } from "./node.ts";

/** A plugin at the root is the pack, so `--name` and the configuration can rename it. */
export function scopeFor({ plugin }: Place, packName: string): string {
  if (plugin && plugin.folder !== "") return toScope(plugin.name);
  return idProblem(`${packName}/name`) ? toScope(packName) : packName;
}

/**
 * Gives every atom an id that is unique on any file system, and fills in each file's nodes.
 * Explicit ids go first, then files, then sections, so that editing a heading never moves a file's id.
 */
export function assignIds(
  files: readonly LinkedFile[],
  packName: string,
): { diagnostics: Diagnostic[]; broken: Set<AtomNode> } {
  const diagnostics: Diagnostic[] = [];
  const broken = new Set<AtomNode>();
  const taken = new Map<string, AtomNode>();
  const nextNumber = new Map<string, number>();
  const byPath = new Map(files.map((file) => [file.unit.path, file]));
  for (const file of files) file.nodes = file.unit.atoms.map((draft) => toNode(draft, file));

  const claim = (node: AtomNode, scope: string, names: string[]): void => {
    const toId = (name: string): string => `${scope}/${safeName(name)}`;
    const first = toId(names[0] ?? "");
    let id = names.map(toId).find((candidate) => !taken.has(foldCase(candidate)));
    while (id === undefined || taken.has(foldCase(id))) {
      const number = nextNumber.get(first) ?? 2;
      nextNumber.set(first, number + 1);
      id = toId(`${names[0]}-${number}`);
    }
    node.id = id;
    taken.set(foldCase(id), node);
  };

  for (const node of files.flatMap(({ nodes }) => nodes)) {
    const fault = claimExplicit(node, scopeFor(node.file.place, packName), taken);
    if (fault) diagnostics.push(fault);
    if (fault) broken.add(node);
  }
  for (const role of ["skill", "agent", "command", "atom", "document"]) {
    for (const node of files.flatMap(topNodes)) {
      if (node.role !== role) continue;
      const { file } = node;
      const skill = role === "document" ? byPath.get(file.place.skill ?? "")?.nodes[0] : undefined;
      node.parent = skill?.id;
      if (node.id) continue;
      if (skill)
        claim(
          node,
          scopeOf(skill.id),
          documentSlugs(file).map((slug) => `${nameOf(skill.id)}--${slug}`),
        );
      else claim(node, scopeFor(file.place, packName), fileSlugs(file));
    }
  }
  for (const [own, ...sections] of files.map(({ nodes }) => nodes)) {
    const { id } = own as AtomNode;
    for (const section of sections.filter(({ role }) => role === "section")) {
      section.parent = id;
      if (!section.id) claim(section, scopeOf(id), [`${nameOf(id)}--${section.draft.slug}`]);
    }
  }
  return { diagnostics, broken };
}

function toNode(draft: AtomDraft, file: LinkedFile): AtomNode {
  const { kind, role, declared, lines } = draft;
  return {
    id: "",
    kind,
    role,
    status: declared.status,
    at: locate(file, { line: lines[0], column: 1 }),
    kindIsInferred: declared.kind === undefined && (role === "document" || role === "section"),
    edges: [],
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

/** The plain name, then the name behind ever more of its folders, for when the plain one is taken. */
function fileSlugs(file: LinkedFile): string[] {
  const { role, name } = ownDraft(file);
  const { path } = file.unit;
  const home = role === "skill" ? folderOf(path) : path;
  const prefix = role === "agent" || role === "command" ? `${role}-` : "";
  const own = prefix || home === "" ? name : withoutExtension(baseName(home));
  const plain =
    slugify(role === "document" ? withoutExtension(pathBelow(file.place.plugin?.folder ?? "", path)) : own) || role;
  const folders = [...ancestors(home)]
    .map((folder) => slugify(baseName(folder)))
    .filter((slug) => !/^(?:|skills|agents|commands)$/.test(slug));
  return [
    plain,
    ...folders.map(
      (_, count) =>
        `${folders
          .slice(0, count + 1)
          .reverse()
          .join("-")}-${plain}`,
    ),
  ].map((slug) => prefix + slug);
}

function documentSlugs({ unit, place }: LinkedFile): string[] {
  const inner = withoutExtension(pathBelow(folderOf(place.skill ?? ""), unit.path));
  return [inner.replace(/^references?\//i, ""), inner].map((path) => slugify(path) || "document");
}
