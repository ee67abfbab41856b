import { isBuiltin } from "node:module";
import { tableAt } from "@skillpress/model/project-manifests";
import { C_PROSE, type Ecosystem, locate } from "./ecosystem.ts";

const GROUPS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

export const javascript: Ecosystem = {
  manifests: /(?:^|\/)package\.json$/,
  languages: Object.fromEntries([
    ...["js", "jsx", "mjs", "cjs", "vue", "svelte"].map((extension) => [extension, "javascript"]),
    ...["ts", "tsx", "mts", "cts"].map((extension) => [extension, "typescript"]),
  ]),
  prose: C_PROSE,
  dependencies(text) {
    const json: unknown = JSON.parse(text);
    const entries = GROUPS.flatMap((group) => Object.entries(tableAt(json, group)));
    const external = entries.filter(([, range]) => !/^(?:workspace|file|link):/.test(String(range)));
    return locate(
      text,
      external.map(([name]) => name),
    );
  },
  imports: /(?:\bfrom |^import |\b(?:require|import)\()["']([^"']+)["']/,
  packageOf: (module) => (isBuiltin(module) ? undefined : /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(module)?.[0]),
};
