import { posix } from "node:path";
import { readToml, tableAt } from "@skillpress/model/project-manifests";
import { commandsFor, task } from "../commands/command.ts";
import { type Ecosystem, texts } from "./package.ts";

const GROUPS = ["dependencies", "build-dependencies", "dev-dependencies"];

export const rust: Ecosystem = {
  name: "rust",
  manifests: ["Cargo.toml"],
  read(text, path, repo) {
    const toml = readToml(text);
    const workspace = tableAt(toml.workspace);
    const crate = { ...tableAt(workspace.package), ...tableAt(toml.package) };
    const owners = [toml, workspace, ...Object.values(tableAt(toml.target))];
    const specs = owners.flatMap((owner) => GROUPS.flatMap((group) => Object.entries(tableAt(owner, group))));
    // A crate that the root depends on by path is a member without being listed.
    const patterns = [
      ...texts(workspace.members),
      ...specs.flatMap(([, spec]) => texts(tableAt(spec).path)),
      ...texts(workspace.exclude).map((each) => `!${each}`),
    ];
    const setting = (key: string): string[] =>
      texts(crate[key])
        .concat(texts(tableAt(workspace.package)[key]))
        .slice(0, 1);
    const all = toml.workspace ? " --workspace" : "";
    const aliases = tableAt(repo.parse(repo.find(posix.dirname(path), ".cargo/config.toml"), readToml), "alias");
    return {
      name: texts(crate.name)[0],
      description: texts(crate.description)[0],
      requires: [
        ...setting("rust-version").map((each) => `rust ${each}`),
        ...setting("edition").map((each) => `edition ${each}`),
      ].join(", "),
      dependencies: specs.flatMap(([key, spec]) =>
        all && !toml.package && tableAt(spec).path ? [] : texts(tableAt(spec).package ?? key),
      ),
      members: toml.workspace ? { patterns, file: path } : undefined,
      entries: [toml.lib, toml.bin].flat().flatMap((target) => texts(tableAt(target).path)),
      tools: tableAt(toml.lints).clippy || tableAt(workspace.lints).clippy ? ["clippy"] : [],
      toolchain: () => ({
        manager: "cargo",
        evidence: [path],
        standard: [
          ...commandsFor({
            test: `cargo test${all}`,
            build: `cargo build${all}`,
            lint: `cargo clippy${all}`,
            format: all ? "cargo fmt --all" : "cargo fmt",
          }),
          ...Object.entries(aliases).map(([name, body]) => task("cargo", name, `cargo ${texts(body).join(" ")}`)),
        ],
      }),
    };
  },
};
