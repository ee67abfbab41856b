import { C_PROSE, type Ecosystem, findInLines } from "./ecosystem.ts";

export const go: Ecosystem = {
  manifests: /(?:^|\/)go\.mod$/,
  languages: { go: "go" },
  prose: C_PROSE,
  dependencies(text) {
    const required = text.replace(/^(?:exclude|replace)\s*\([^)]*/gm, (block) => block.replace(/.+/g, ""));
    return findInLines(required, /^\s*(?:require\s+)?([\w.~/-]+)\s+v\d(?!.*\/\/\s*indirect)/);
  },
  imports: /^(?:import\s+|\s+)(?:[\w.]+ )?"([\w-]+\.[\w.-]+\/[^"]+)"\s*(?:$|\/\/)/,
  packageOf: (module) => /^(?:github|gitlab)\.com\/[^/]+\/[^/]+/.exec(module)?.[0] ?? module,
};
