import { baseName, folderOf } from "@skillpress/compiler/repo";
import type { Atom } from "@skillpress/model/atom";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { foldCase, nameOf, safeName, slugify } from "@skillpress/model/ids";
import { compareText } from "@skillpress/model/text";
import type { Entries } from "../archive/entries.ts";
import { SKILL_FILE } from "../layout.ts";
import { readSkillFile, type SkillFile } from "./read-skill-file.ts";
import { Sources } from "./sources.ts";
import { type StandAlone, standAlone } from "./stand-alone.ts";

/** A skill, ready to be archived. */
export interface Bundle extends Pick<StandAlone, "files" | "broughtIn"> {
  id: string;
  /** The path of its SKILL.md in the repo. */
  source: string;
  header: SkillFile;
  /** Its name, or the nearest to it that is safe in a path. */
  folder: string;
}

/** Of skills with one name, the one with the best claim to it comes first. */
export async function bundleSkills(
  atoms: readonly Atom[],
  files: Entries,
): Promise<{ bundles: Bundle[]; diagnostics: Diagnostic[] }> {
  const sources = await Sources.open(files);
  const bundles: Bundle[] = [];
  const diagnostics: Diagnostic[][] = [];
  for (const { id, role, source } of atoms) {
    if (role !== "skill") continue;
    const { files, broughtIn, diagnostics: found } = await standAlone(source.path, sources);
    const entry = files.get(SKILL_FILE);
    if (!entry) continue;
    const header = await readSkillFile(source.path, entry.content);
    files.set(SKILL_FILE, { ...entry, content: header.content });
    bundles.push({ id, source: source.path, header, files, broughtIn, folder: folderFor(header.name ?? "", id) });
    diagnostics.push(found);
  }
  bundles.sort(
    (a, b) =>
      compareText(foldCase(a.folder), foldCase(b.folder)) || claim(b) - claim(a) || compareText(a.source, b.source),
  );
  return { bundles, diagnostics: diagnostics.flat() };
}

function folderFor(name: string, id: string): string {
  if (/^[a-z\d][a-z\d-]{0,63}$/.test(name)) return name;
  return slugify(name) ? safeName(slugify(name)) : nameOf(id);
}

function claim({ id, source, folder }: Bundle): number {
  return 2 * Number(baseName(folderOf(source)) === folder) + Number(nameOf(id).replace(/^skill-/, "") === folder);
}
