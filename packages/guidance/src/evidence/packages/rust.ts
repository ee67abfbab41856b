import { posix } from "node:path";
import { readToml, table } from "@skillpress/model/project-manifests";
import { commandsFor, task } from "../commands/command.ts";
import { type Ecosystem, texts } from "./package.ts";

const GROUPS = ["dependencies", "build-dependencies", "dev-dependencies"];

export const rust: Ecosystem = {
  name: "rust",
  manifests: ["Cargo.toml"],
  read(text, path, repo) {
    const toml = readToml(text);
    const workspace = table(toml.workspace);
    const crate = { ...table(workspace.package), ...table(toml.package) };
    const owners = [toml, workspace, ...Object.values(table(toml.target))];
    const specs = owners.flatMap((owner) => GROUPS.flatMap((group) => Object.entries(table(owner, group))));
    // A crate that the root depends on by path is a member without being listed.
    const patterns = [
      ...texts(workspace.members),
      ...specs.flatMap(([, spec]) => texts(table(spec).path)),
      ...texts(workspace.exclude).map((each) => `!${each}`),
    ];
    const setting = (key: string): string[] =>
      texts(crate[key])
        .concat(texts(table(workspace.package)[key]))
        .slice(0, 1);
    const all = toml.workspace ? " --workspace" : "";
    const aliases = table(repo.parse(repo.find(posix.dirname(path), ".cargo/config.toml"), readToml), "alias");
    return {
      name: texts(crate.name)[0],
      description: texts(crate.description)[0],
      requires: [
        ...setting("rust-version").map((each) => `rust ${each}`),
        ...setting("edition").map((each) => `edition ${each}`),
      ].join(", "),
      dependencies: specs.flatMap(([key, spec]) =>
        all && !toml.package && table(spec).path ? [] : texts(table(spec).package ?? key),
      ),
      members: toml.workspace ? { patterns, file: path } : undefined,
      entries: [toml.lib, toml.bin].flat().flatMap((target) => texts(table(target).path)),
      tools: table(toml.lints).clippy || table(workspace.lints).clippy ? ["clippy"] : [],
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
