import { folderOf, isWithin } from "@skillpress/compiler/repo";
import { oncePerObject } from "@skillpress/model/collections";
import {
  findManifests,
  type ManifestPlace,
  resolveManifestPath,
  resolveSource,
} from "@skillpress/model/hosts/manifests";
import type { Repo } from "../repo.ts";
import { itemsOf, type JsonFile, member, type Node, parseJsonFile, textAt } from "./json-file.ts";

export interface Manifest extends ManifestPlace {
  file: JsonFile;
}

/** One plugin of a marketplace. */
export interface Entry {
  marketplace: Manifest;
  node: Node;
  /** Absent unless its source is in the repo. */
  folder?: string;
  /** The plugin's own manifest for the marketplace's host. */
  plugin?: Manifest;
}

const SAMPLE_FOLDER = /(?:^|\/)_*(?:tests?|testdata|(?:test-)?fixtures?|templates?)_*(?:\/|$)/i;

/** The manifests that a host would be given: not a test's, a template's or a skill's sample, unless a marketplace lists it. */
export const manifestsOf = oncePerObject((corpus: Repo["corpus"]): { manifests: Manifest[]; entries: Entry[] } => {
  const all = findManifests(corpus.paths(), (path) => corpus.exists(path)).flatMap((place) => {
    const bytes = corpus.read(place.path);
    return bytes ? { ...place, file: parseJsonFile(place.path, bytes) } : [];
  });
  const isSample = ({ path, folder }: Manifest): boolean => {
    const { skill } = corpus.place(path);
    return SAMPLE_FOLDER.test(folder) || (skill !== undefined && !isWithin(folder, folderOf(skill)));
  };
  const plugins = new Map(all.filter(({ kind }) => kind === "plugin").map((one) => [`${one.host} ${one.folder}`, one]));
  const entries = all
    .filter((manifest) => manifest.kind === "marketplace" && !isSample(manifest))
    .flatMap((marketplace) =>
      itemsOf(member(marketplace.file.root, "plugins")).map((node): Entry => {
        const folder = sourceFolder(marketplace, node, corpus);
        return { marketplace, node, folder, plugin: plugins.get(`${marketplace.host} ${folder}`) };
      }),
    );
  const listed = new Set(entries.map(({ folder }) => folder));
  const manifests = all.filter((one) => !isSample(one) || (one.kind === "plugin" && listed.has(one.folder)));
  return { manifests, entries };
});

function sourceFolder({ host, folder, file }: Manifest, entry: Node, corpus: Repo["corpus"]): string | undefined {
  const detailed = member(entry, "source");
  const source = textAt(detailed, "source") === "local" ? textAt(detailed, "path") : textAt(entry, "source");
  if (source === undefined) return undefined;
  const pluginRoot = textAt(member(file.root, "metadata"), "pluginRoot");
  // Only Claude Code keeps `pluginRoot` for bare names.
  const below =
    pluginRoot && host !== "claude-code" ? resolveManifestPath(folder, `${pluginRoot}/${source}`) : undefined;
  return below !== undefined && corpus.exists(below) ? below : resolveSource(folder, source, pluginRoot);
}
