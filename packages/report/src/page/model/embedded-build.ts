import { MANIFEST_FORMAT } from "@skillpress/model/formats/manifest";
import { projectionPaths, SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { BuildSet } from "@skillpress/runtime/build-set";
import type { ReportData } from "../../html/data.ts";

/** As much of a build as the runtime needs to rank atoms and to choose among them. */
export function embeddedBuild({ name, version, tokenizer, atoms }: ReportData, searchIndex: Uint8Array): BuildSet {
  const whole = atoms.map((atom) => ({ ...atom, content_hash: "", projection: projectionPaths(atom.id) }));
  const build: BuildSet = {
    dir: "",
    manifest: { format: MANIFEST_FORMAT, name, version, tokenizer, atoms: whole, files: [] },
    get parts() {
      return [{ build, prefix: "", shadowed: [] }];
    },
    warnings: [],
    hooks: [],
    read(path) {
      if (path !== SEARCH_INDEX_FILE) throw new Error(`The report does not hold ${path}.`);
      // The index's reader takes any bytes.
      return searchIndex as Buffer;
    },
  };
  return build;
}
