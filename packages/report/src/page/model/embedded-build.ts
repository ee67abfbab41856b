import { lookUpIn } from "@skillpress/model/atom-lookup";
import { MANIFEST_FORMAT } from "@skillpress/model/formats/manifest";
import { SearchIndex } from "@skillpress/model/formats/search-index";
import { projectionPaths } from "@skillpress/model/layout";
import type { BuildSet, OneBuild } from "@skillpress/runtime/build-set";
import type { ReportData } from "../../html/data.ts";

/** As much of a build as the runtime needs to rank atoms and to choose among them. */
export function embeddedBuild({ name, version, tokenizer, atoms }: ReportData, searchIndex: Uint8Array): BuildSet {
  const whole = atoms.map((atom) => ({ ...atom, content_hash: "", projection: projectionPaths(atom.id) }));
  const build: OneBuild = {
    dir: "",
    isPacked: false,
    atoms: lookUpIn(whole),
    searchIndex: () => new SearchIndex(searchIndex),
    manifest: { format: MANIFEST_FORMAT, name, version, tokenizer, atoms: whole, files: [] },
    get parts() {
      return [{ build, prefix: "", shadowed: new Set<string>() }];
    },
    paths: () => [],
    warnings: [],
    hooks: [],
    read(path) {
      throw new Error(`The report does not hold ${path}.`);
    },
  };
  return build;
}
