import { type IndexAtom, writeFigures } from "./index-xml.ts";

export type Figures = Pick<IndexAtom, "tokens" | "q" | "href">;

/** A `<` can only open a tag, since text and values have it escaped. An id has nothing to escape. */
const ATOM = /(<atom id="([^"]+)" kind="[^"]+") tokens="\d+" q="[^"]+" href="([^"]*)"/g;

/** Gives the atoms with these ids new figures, in index text where each has an href. */
export function replaceIndexFigures(text: string, byId: ReadonlyMap<string, Figures>): string {
  return text.replace(ATOM, (whole, opening: string, id: string) => {
    const figures = byId.get(id);
    return figures ? `${opening} ${writeFigures(figures)}` : whole;
  });
}

/** Each atom's href as it is written, by id. */
export function readIndexHrefs(text: string): Map<string, string> {
  return new Map(Array.from(text.matchAll(ATOM), ([, , id = "", href = ""]) => [id, href]));
}
