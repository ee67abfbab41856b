import { posix } from "node:path";
import type { Ecosystem } from "./ecosystem.ts";
import { lineFinder } from "./find-in-text.ts";
import { parseTomlTable, tableAt, texts } from "./parsed-data.ts";

const GROUPS = ["dependencies", "build-dependencies", "dev-dependencies"];

export const rust: Ecosystem = {
  name: "rust",
  manifests: ["Cargo.toml"],
  read(text, path, repo) {
    const toml = parseTomlTable(text);
    const workspace = tableAt(toml.workspace);
    const crate = { ...tableAt(workspace.package), ...tableAt(toml.package) };
    const crates = cratesIn(toml);
    // A crate that the root depends on by path is a member without being listed.
    const patterns = [
      ...texts(workspace.members),
      ...crates.flatMap(({ folder }) => folder ?? []),
      ...texts(workspace.exclude).map((each) => `!${each}`),
    ];
    const setting = (key: string): string[] =>
      texts(crate[key])
        .concat(texts(tableAt(workspace.package)[key]))
        .slice(0, 1);
    const all = toml.workspace ? " --workspace" : "";
    const aliases = tableAt(repo.parse(repo.find(posix.dirname(path), ".cargo/config.toml"), parseTomlTable), "alias");
    return {
      name: texts(crate.name)[0],
      description: texts(crate.description)[0],
      requires: [
        ...setting("rust-version").map((each) => `rust ${each}`),
        ...setting("edition").map((each) => `edition ${each}`),
      ].join(", "),
      dependencies: crates.flatMap(({ name, folder }) => (all && !toml.package && folder ? [] : name)),
      members: toml.workspace ? { patterns, file: path } : undefined,
      entries: [toml.lib, toml.bin].flat().flatMap((target) => texts(tableAt(target).path)),
      tools: tableAt(toml.lints).clippy || tableAt(workspace.lints).clippy ? ["clippy"] : [],
      toolchain: () => ({
        manager: "cargo",
        evidence: [path],
        standard: {
          test: `cargo test${all}`,
          build: `cargo build${all}`,
          lint: `cargo clippy${all}`,
          format: all ? "cargo fmt --all" : "cargo fmt",
        },
        aliases: Object.entries(aliases).map(([name, body]) => ({
          runner: "cargo",
          name,
          body: `cargo ${texts(body).join(" ")}`,
        })),
      }),
    };
  },
  usage: {
    dependencyFiles: /(?:^|\/)Cargo\.toml$/,
    languages: { rs: "rust" },
    prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'\\?"'|"(?:\\[\s\S]|[^"\\])*"/g,
    dependencies(text) {
      const lineOf = lineFinder(text);
      return cratesIn(parseTomlTable(text)).flatMap(({ key, name, folder }) =>
        folder ? [] : { name, line: lineOf(key) },
      );
    },
    imports: /^\s*(?:pub )?(?:use|extern crate) (\w+)/,
    packageOf: (module) => (/^(?:crate|self|super|std|core|alloc|[A-Z]\w*)$/.test(module) ? undefined : module),
  },
};

/** What a `Cargo.toml` depends on. `key` is what the code calls a crate, and one with a `folder` is in the repo. */
function cratesIn(toml: Record<string, unknown>): { key: string; name: string; folder?: string }[] {
  return [toml, toml.workspace, ...Object.values(tableAt(toml.target))]
    .flatMap((owner) => GROUPS.flatMap((group) => Object.entries(tableAt(owner, group))))
    .map(([key, spec]) => ({
      key,
      name: texts(tableAt(spec).package)[0] ?? key,
      folder: texts(tableAt(spec).path)[0],
    }));
}
