import { posix } from "node:path";
import { commandsFor } from "../commands/command.ts";
import type { Ecosystem } from "./package.ts";

const GOLANGCI = ["yml", "yaml", "toml", "json"].map((extension) => `.golangci.${extension}`);

export const go: Ecosystem = {
  name: "go",
  manifests: ["go.mod", "go.work"],
  read(text, path, repo) {
    const folder = posix.dirname(path);
    const isModule = path.endsWith(".mod");
    const [name] = directives(text, "module");
    if (isModule && !name) throw new Error("it has no module line");
    const work = repo.find(folder, "go.work");
    const [version] = directives(text, "go");
    return {
      name,
      requires: version && `go ${version}`,
      dependencies: directives(text, "require"),
      members: work ? { patterns: repo.parse(work, (list) => directives(list, "use")) ?? [], file: work } : undefined,
      toolchain: () => ({
        manager: "go",
        evidence: [path],
        // `./...` matches nothing in a folder that is not itself a module.
        standard: isModule
          ? commandsFor({
              test: "go test ./...",
              build: "go build ./...",
              lint: repo.findAbove(folder, ...GOLANGCI) ? "golangci-lint run" : "go vet ./...",
              format: "go fmt ./...",
            })
          : [],
      }),
    };
  },
};

/** The first word of each use of a directive, alone or in a block, less indirect requirements. */
function directives(text: string, wanted: string): string[] {
  const found: string[] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words: string[] = line.replace(/\/\/.*/, "").match(/"[^"]*"|[()]|[^\s()]+/g) ?? [];
    const [directive, value] = block ? [block, words[0]] : words;
    if (words.includes(")")) block = undefined;
    else if (value === "(") block = directive;
    else if (directive === wanted && value && !/\/\/ *indirect/.test(line)) found.push(value.replaceAll('"', ""));
  }
  if (block) throw new Error("a block has no closing bracket");
  return found;
}
