import type { Atom } from "../../atom.ts";
import { namesOf } from "../../atom-lookup.ts";

/** Pairs of a name's key and the place of an atom that has the name, by ascending place. */
export function writeNames(atoms: readonly Atom[]): Uint32Array {
  const pairs: number[] = [];
  atoms.forEach((atom, place) => {
    for (const name of namesOf(atom)) pairs.push(keyOfName(name), place);
  });
  return Uint32Array.from(pairs);
}

/** Where the atoms that have a name are, and now and then one whose name has the same key. */
export function placesNamed(pairs: Uint32Array, name: string): number[] {
  const key = keyOfName(name);
  const places = new Set<number>();
  for (let at = pairs.indexOf(key); at >= 0; at = pairs.indexOf(key, at + 1)) {
    if (at % 2 === 0) places.add(pairs[at + 1] as number);
  }
  return [...places];
}

/** FNV-1a, over UTF-16 units. */
function keyOfName(name: string): number {
  let key = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) key = Math.imul(key ^ name.charCodeAt(at), 0x01000193);
  return key >>> 0;
}
