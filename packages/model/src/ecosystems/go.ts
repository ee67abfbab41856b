import { posix } from "node:path";
import type { Ecosystem } from "./ecosystem.ts";
import { C_PROSE, type Found } from "./find-in-text.ts";

const GOLANGCI = ["yml", "yaml", "toml", "json"].map((extension) => `.golangci.${extension}`);

export const go: Ecosystem = {
  name: "go",
  manifests: ["go.mod", "go.work"],
  read(text, path, repo) {
    const folder = posix.dirname(path);
    const isModule = path.endsWith(".mod");
    const [name] = valuesOf(text, "module");
    if (isModule && !name) throw new Error("it has no module line");
    const work = repo.find(folder, "go.work");
    const [version] = valuesOf(text, "go");
    return {
      name,
      requires: version && `go ${version}`,
      dependencies: valuesOf(text, "require"),
      members: work ? { patterns: repo.parse(work, (list) => valuesOf(list, "use")) ?? [], file: work } : undefined,
      toolchain: () => ({
        manager: "go",
        evidence: [path],
        // `./...` matches nothing in a folder that is not itself a module.
        standard: isModule
          ? {
              test: "go test ./...",
              build: "go build ./...",
              lint: repo.findAbove(folder, ...GOLANGCI) ? "golangci-lint run" : "go vet ./...",
              format: "go fmt ./...",
            }
          : {},
      }),
    };
  },
  usage: {
    dependencyFiles: /(?:^|\/)go\.mod$/,
    languages: { go: "go" },
    prose: C_PROSE,
    dependencies: (text) => findDirective(text, "require").found,
    imports: /^(?:import\s+|\s+)(?:[\w.]+ )?"([\w-]+\.[\w.-]+\/[^"]+)"\s*(?:$|\/\/)/,
    packageOf: (module) => /^(?:github|gitlab)\.com\/[^/]+\/[^/]+/.exec(module)?.[0] ?? module,
  },
};

function valuesOf(text: string, directive: string): string[] {
  const { found, isComplete } = findDirective(text, directive);
  if (!isComplete) throw new Error("a block has no closing bracket");
  return found.map(({ name }) => name);
}

/** The first word of each use of a directive, alone or in a block, less indirect requirements. */
function findDirective(text: string, wanted: string): { found: Found[]; isComplete: boolean } {
  const found: Found[] = [];
  let block: string | undefined;
  for (const [index, line] of text.split("\n").entries()) {
    const words: string[] = line.replace(/\/\/.*/, "").match(/"[^"]*"|[()]|[^\s()]+/g) ?? [];
    const [directive, value] = block ? [block, words[0]] : words;
    if (words.includes(")")) block = undefined;
    else if (value === "(") block = directive;
    else if (directive === wanted && value && !/\/\/\s*indirect/.test(line)) {
      found.push({ name: value.replaceAll('"', ""), line: index + 1 });
    }
  }
  return { found, isComplete: !block };
}
