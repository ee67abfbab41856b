import { readToml, tableAt } from "@skillpress/model/project-manifests";
import { type Ecosystem, locate } from "./ecosystem.ts";

const GROUPS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const rust: Ecosystem = {
  manifests: /(?:^|\/)Cargo\.toml$/,
  languages: { rs: "rust" },
  prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'\\?"'|"(?:\\[\s\S]|[^"\\])*"/g,
  dependencies(text) {
    const toml = readToml(text);
    const owners = [toml, toml.workspace, ...Object.values(tableAt(toml, "target"))];
    const entries = owners.flatMap((owner) => GROUPS.flatMap((group) => Object.entries(tableAt(owner, group))));
    const external = entries.filter(([, spec]) => !tableAt(spec).path);
    return locate(
      text,
      external.map(([key]) => key),
    ).map(({ name, line }, index) => ({
      name: String(tableAt(external[index]?.[1]).package ?? name),
      line,
    }));
  },
  imports: /^\s*(?:pub )?(?:use|extern crate) (\w+)/,
  packageOf: (module) => (/^(?:crate|self|super|std|core|alloc|[A-Z]\w*)$/.test(module) ? undefined : module),
};
