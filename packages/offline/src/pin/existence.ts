import type { Atom } from "@skillpress/model/atom";
import { groupBy, once, oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { findPinnable, toPin } from "@skillpress/model/formats/pins";
import { sourcePath } from "@skillpress/model/layout";
import { outsideFences } from "@skillpress/model/markdown/fences";
import { Lines } from "@skillpress/model/markdown/lines";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import type { Build } from "@skillpress/runtime/build";
import type { Proposal } from "./read-lists.ts";

/** Gives the atom that a nomination names, or the reason why there is none. */
export function anchorChecker(build: Build): (proposal: Proposal) => Atom | string {
  const lookUp = findPinnable(build.manifest);
  const isMarked = once((atom: Atom) => hasMarker(build, atom));
  return ({ anchor, file }) => {
    if (anchor === "") return "The nomination has no anchor.";
    const all = lookUp(anchor);
    const qualified = file ? lookUp(`${file}#${anchor.replace(/^#/, "")}`) : [];
    const atoms = qualified.length > 0 ? qualified : all.filter(({ source }) => !file || names(file, source.path));
    const [atom] = atoms;
    if (!atom) return all.length > 0 ? `It is declared in ${pathsOf(all)}, not in ${file}.` : unknown(build, anchor);
    if (atoms.length > 1) return `It is ambiguous, being declared in ${pathsOf(atoms)}. Write it as path#anchor.`;
    return isMarked(atom) ? atom : noMarker(atom.source.path);
  };
}

/** An agent may give the path from the skill's folder, or from above the corpus. */
function names(typed: string, path: string): boolean {
  const tidy = `/${typed.replaceAll("\\", "/").replace(/^\.\//, "")}`;
  return tidy.endsWith(`/${path}`) || path.endsWith(tidy);
}

/** The compiler lets a heading stand in for a card's marker. A pin needs the marker, which is what agents look for. */
function hasMarker(build: Build, atom: Atom): boolean {
  const { anchor, id, file } = toPin(atom);
  if (anchor === id) return true;
  const text = new Lines(decodeText(build.read(sourcePath(file))).text).slice(atom.source.lines);
  const lines = outsideFences(text).flatMap(([start, end]) => text.slice(start, end).split("\n"));
  return lines.some((line) => line.replace(/\s/g, "") === `[ref:#${anchor}]`);
}

const indexesOf = oncePerObject(({ atoms, files }: Build["manifest"]) => {
  const byAnchor = (places: { anchor: string; path: string }[]) => groupBy(places, ({ anchor }) => anchor);
  const pins = atoms.map(toPin);
  return {
    cards: byAnchor(
      atoms.flatMap(({ cards = [], source }) => cards.map(({ anchor }) => ({ anchor, path: source.path }))),
    ),
    headings: byAnchor(files.flatMap(({ anchors, path }) => Object.keys(anchors).map((anchor) => ({ anchor, path })))),
    anchors: pins.map(({ anchor }) => anchor),
    addresses: pins.map(({ file, anchor }) => `${file}#${anchor}`),
  };
});

function unknown({ manifest }: Build, typed: string): string {
  const hash = typed.lastIndexOf("#");
  const [path, anchor] = [typed.slice(0, Math.max(hash, 0)), typed.slice(hash + 1)];
  const { cards, headings, anchors, addresses } = indexesOf(manifest);
  const [declaring, holder] = [cards, headings].map((index) =>
    index.get(anchor)?.find((place) => !path || place.path === path),
  );
  if (declaring) return noMarker(declaring.path);
  if (holder) return `${holder.path} has such a marker or heading, but no card declares it.`;
  const known = shortlist(typed, path ? addresses : anchors);
  return `No card or atom has this anchor. ${didYouMean(typed, known) ?? ""}`.trimEnd();
}

function noMarker(path: string): string {
  return `A card in ${path} declares it, but the file has no marker for it.`;
}

function pathsOf(atoms: readonly Atom[]): string {
  return listWords(
    atoms.map(({ source }) => source.path),
    "and",
  );
}
