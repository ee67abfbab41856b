import type { Role } from "@skillpress/model/atom";
import { once } from "@skillpress/model/collections";
import { foldWord } from "@skillpress/model/search/words";
import { search } from "@skillpress/runtime/search/search";
import type { ReportAtom } from "../../html/data.ts";
import type { Report } from "./report.ts";

const labelOf = once(({ name, id, source }: ReportAtom) => foldWord(`${name}\n${id}\n${source.path}`));

/** The runtime's ranking. It goes by whole words, so the atoms with the text in a name, id or path follow it. */
export function findAtoms({ build, byId, atoms }: Report, text: string, role: Role | undefined): ReportAtom[] {
  const { results } = search(build, text, { limit: atoms.length, role });
  const typed = foldWord(text.trim());
  const named = atoms.filter((atom) => (!role || atom.role === role) && labelOf(atom).includes(typed));
  return [...new Set([...results.flatMap(({ id }) => byId.get(id) ?? []), ...named])];
}
