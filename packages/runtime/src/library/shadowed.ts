import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { ownersOfIds } from "@skillpress/model/installed";
import type { Build } from "../build.ts";

/** For each pack, its ids that the project's own build or another pack takes. */
export function shadowedIds(own: Build | undefined, packs: readonly { name: string; build: Build }[]): Set<string>[] {
  const builds = [...(own ? [own] : []), ...packs.map(({ build }) => build)];
  // An id that two builds have is in a smaller one too, so the largest is never read whole.
  const [largest, ...others] = builds.sort((a, b) => b.atoms.totals().atoms - a.atoms.totals().atoms);
  const byId = groupBy(
    others.flatMap(({ manifest }) => manifest.atoms),
    ({ id }) => id,
  );
  const shared = [...byId].flatMap(([id, atoms]) => (atoms.length > 1 || largest?.atoms.atom(id) ? id : []));
  const sharedIn = ({ build }: { build: Build }): Atom[] => shared.flatMap((id) => build.atoms.atom(id) ?? []);
  const owners = ownersOfIds(packs, sharedIn);
  return packs.map(
    (pack) => new Set(sharedIn(pack).flatMap(({ id }) => (own?.atoms.atom(id) || owners.get(id) !== pack ? id : []))),
  );
}
