import { baseName, childPath } from "@skillpress/compiler/repo";
import { groupBy } from "@skillpress/model/collections";
import { geminiFile, jsonFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member, type Node, parseJsonFile, placeOf, quoted, textAt } from "../../manifests/json-file.ts";
import { type Manifest, manifestsOf } from "../../manifests/manifests.ts";
import type { Repo } from "../../repo.ts";
import type { Report, Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/version-mismatch",
  severity: "warning",
  summary: "A plugin has one version, in each host's manifest and in its marketplace entries.",
  explanation:
    "Hosts update a plugin when the version in its manifest changes, so one that lags keeps people on old files. " +
    "A package.json of the same name beside it counts too. Which is right cannot be told, so there is no fix.",
  examples: {
    failing: [
      { files: { ...marketplaceFile({ version: "1.1.0" }), ...pluginFile({ version: "1.0.0" }) } },
      { files: { ...pluginFile({ version: "1.1.0" }), ...geminiFile() } },
      {
        files: { ...pluginFile({ version: "1.0.0" }), ...jsonFile("package.json", { name: "ops", version: "1.1.0" }) },
      },
    ],
    passing: [
      { files: { ...marketplaceFile({}), ...pluginFile({ version: "1.0.0" }), ...geminiFile() } },
      {
        files: {
          ...pluginFile({ version: "1.0.0" }),
          ...jsonFile("package.json", { name: "ops-site", version: "3.0.0" }),
        },
      },
    ],
  },
  *checkRepo(repo) {
    const { manifests, entries } = manifestsOf(repo.corpus);
    const versioned = manifests.filter(({ kind, file }) => kind === "plugin" && textAt(file.root, "version"));
    for (const { marketplace, node, plugin } of entries) {
      const own = textAt(plugin?.file.root, "version");
      if (plugin && own) yield* compare(marketplace, node, { path: plugin.path, version: own });
    }
    for (const same of groupBy(versioned, ({ folder }) => folder).values()) {
      const first = same.find(({ host }) => host === "claude-code") ?? (same[0] as Manifest);
      const reference = { path: first.path, version: textAt(first.file.root, "version") ?? "" };
      for (const manifest of same) yield* compare(manifest, manifest.file.root, reference);
      const packaged = packageVersion(first, repo);
      if (packaged) yield* compare(first, first.file.root, packaged);
    }
  },
};

interface Stated {
  path: string;
  version: string;
}

function* compare({ file }: Manifest, holder: Node | undefined, other: Stated): Iterable<Report> {
  const node = member(holder, "version");
  // What follows a + only tells builds of one version apart.
  const release = (version: string): string => version.replace(/\+.*/, "");
  if (node?.type !== "string" || release(node.value) === release(other.version)) return;
  yield {
    ...placeOf(file, node),
    message: `The version is ${quoted(node.value)}, but ${other.path} says ${quoted(other.version)}.`,
    hint: "Make them the same, or let `skillpress generate` write the manifests.",
  };
}

function packageVersion({ folder, file }: Manifest, { corpus }: Repo): Stated | undefined {
  const path = childPath(folder, "package.json");
  const bytes = corpus.has(path) ? corpus.read(path) : undefined;
  const root = bytes && parseJsonFile(path, bytes).root;
  const version = textAt(root, "version");
  const isSame = baseName(textAt(root, "name") ?? "") === textAt(file.root, "name");
  // Release tools leave 0.0.0 in the file.
  return isSame && version && !version.startsWith("0.0.0") ? { path, version } : undefined;
}
