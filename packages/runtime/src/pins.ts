import type { Atom } from "@skillpress/model/atom";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { findPinnable, type Pin } from "@skillpress/model/formats/pins";

interface PinComparison {
  /** Each pin that the build still has, changed or not, with its atom. */
  found: { pin: Pin; atom: Atom }[];
  gone: Pin[];
  changed: Pin[];
}

/** A pin is followed by its file and anchor, else by its id, so that a file may move without losing it. */
export function comparePins(pins: readonly Pin[], manifest: Manifest): PinComparison {
  const lookUp = findPinnable(manifest);
  const comparison: PinComparison = { found: [], gone: [], changed: [] };
  for (const pin of pins) {
    const atom = lookUp(`${pin.file}#${pin.anchor}`)[0] ?? lookUp(pin.id)[0];
    if (!atom) {
      comparison.gone.push(pin);
      continue;
    }
    comparison.found.push({ pin, atom });
    if (atom.content_hash !== pin.hash) comparison.changed.push(pin);
  }
  return comparison;
}
