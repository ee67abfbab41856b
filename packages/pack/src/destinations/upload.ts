import { foldCase, nameOf } from "@skillpress/model/ids";
import { ZIP_FOLDER } from "../layout.ts";
import type { Bundle } from "../skill/bundle-skills.ts";

/** Where each skill's zip goes. A skill whose name is taken goes by its id. */
export function zipPaths(bundles: readonly Bundle[]): Map<Bundle, string> {
  const names = new Set(bundles.map(({ folder }) => foldCase(folder)));
  const taken = new Set<string>();
  const paths = new Map<Bundle, string>();
  for (const bundle of bundles) {
    let stem = bundle.folder;
    for (let copy = 1; taken.has(foldCase(stem)) || (copy > 1 && names.has(foldCase(stem))); copy++) {
      stem = `${nameOf(bundle.id).replace(/^skill-/, "")}${copy > 1 ? `-${copy}` : ""}`;
    }
    taken.add(foldCase(stem));
    paths.set(bundle, `${ZIP_FOLDER}/${stem}.zip`);
  }
  return paths;
}
