import { ancestors, baseName, type Corpus, folderOf } from "@skillpress/compiler/repo";
import { append } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { nodeDependencies } from "@skillpress/model/ecosystems/javascript";
import { tableAt } from "@skillpress/model/ecosystems/parsed-data";
import { GitIgnore } from "@skillpress/model/git-ignore";
import { orNothing } from "@skillpress/model/or-nothing";
import { readRenames } from "./renames.ts";

interface NodePackage {
  folder: string;
  name?: unknown;
  /** Undefined if the manifest cannot be read, so that nothing is known. */
  scripts: string[] | undefined;
  dependencies: string[];
}

/** Files that install, configure or run tools. */
const NAMES_TOOLS =
  /(?:^|\/)(?:package\.json|composer\.json|deno\.jsonc?|pom\.xml|go\.mod|Pipfile|Gemfile|Brewfile|(?:GNU)?makefile|\.?justfile|Dockerfile[^/]*|Jenkinsfile|noxfile\.py|\.tool-versions|[^/]*requirements[^/]*\.(?:txt|in)|setup\.py|[^/]+\.(?:toml|cfg|ini|mk|nix|sh|gradle|kts)|(?:\.[^/]+|Taskfile|lefthook|environment|azure-pipelines)\.ya?ml)$|^\.(?:github|circleci|husky|devcontainer)\/(?!.*\.md$)|(?:^|\/)requirements\//i;

/** What a repo has, arranged for looking claims up. */
export class Inventory {
  /** Files and folders by their last segment, and files by that without its extension too. */
  readonly #byName = new Map<string, string[]>();
  readonly #children = new Map<string, string[]>();
  readonly #ignore = new GitIgnore();
  readonly paths: string[];
  #packages: NodePackage[] | undefined;
  #renames: Map<string, string> | undefined;
  #toolWords: Set<string> | undefined;

  constructor(
    readonly corpus: Corpus,
    readonly root?: string,
  ) {
    this.paths = [...corpus.paths(), ...corpus.leftOut().map(({ path }) => path.replace(/\/$/, ""))];
    const folders = new Set(this.paths.flatMap((path) => [...ancestors(path)]));
    for (const path of [...this.paths, ...folders]) {
      const name = baseName(path).normalize("NFC");
      append(this.#byName, name, path);
      if (name) append(this.#children, folderOf(path), name);
      if (name.lastIndexOf(".") > 0) append(this.#byName, name.slice(0, name.lastIndexOf(".")), path);
      if (name === ".gitignore") this.#ignore.add(folderOf(path), this.text(path));
    }
  }

  text(path: string): string {
    return decodeText(this.corpus.read(path) ?? new Uint8Array()).text;
  }

  named(name: string): string[] {
    return this.#byName.get(name.normalize("NFC")) ?? [];
  }

  childrenOf(folder: string): string[] {
    return this.#children.get(folder) ?? [];
  }

  /** Where git says that a file is now. Nothing is known without a `root` on disk. */
  renamedTo(path: string): string | undefined {
    this.#renames ??= this.root === undefined ? new Map() : readRenames(this.root);
    const names = new Set([path]);
    for (const name of names) {
      const next = this.#renames.get(name);
      if (next && this.corpus.exists(next)) return next;
      if (next) names.add(next);
    }
    return undefined;
  }

  /** Whether git would ignore a path, which need not exist. */
  ignores(path: string): boolean {
    return this.#ignore.ignores(path, false) || this.#ignore.ignores(path, true);
  }

  get packages(): NodePackage[] {
    this.#packages ??= this.named("package.json").map((path) => readPackage(folderOf(path), this.text(path)));
    return this.#packages;
  }

  /** Whether a manifest, a configuration file, a script or CI speaks of a tool, or is named after it. */
  mentions(tool: string): boolean {
    if (!this.#toolWords) {
      this.#toolWords = new Set();
      for (const path of this.paths.filter((path) => NAMES_TOOLS.test(path)))
        for (const [word] of this.text(path)
          .toLowerCase()
          .matchAll(/[a-z][a-z\d]*/g))
          this.#toolWords.add(word);
    }
    const words = this.#toolWords;
    return tool
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .every((word) => words.has(word));
  }
}

function readPackage(folder: string, text: string): NodePackage {
  const manifest: unknown = orNothing(() => JSON.parse(text));
  return {
    folder,
    name: tableAt(manifest).name,
    scripts: manifest === undefined ? undefined : Object.keys(tableAt(manifest, "scripts")),
    dependencies: [...nodeDependencies(manifest).keys()],
  };
}
