import { childPath } from "@skillpress/compiler/repo";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { type ManifestHost, resolveManifestPath } from "@skillpress/model/hosts/manifests";
import type { Repo } from "../repo.ts";
import { CLAUDE_SETTINGS } from "./formats/claude-code.ts";
import { FORMATS } from "./formats/table.ts";
import { member, pairsOf, parseJsonFile } from "./json-file.ts";
import { manifestsOf } from "./manifests.ts";
import { ANY, type Shape } from "./shape.ts";
import { type HostFile, type Value, valuesIn } from "./values.ts";

type Corpus = Repo["corpus"];

/** That a host loads a hooks or MCP file. */
interface Load extends Pick<HostFile, "host" | "folder" | "isProject"> {
  path: string;
  shape?: Shape;
}

const HOST_ORDER = Object.keys(FORMATS);

/** Every manifest, and the hooks and MCP files that they and the project load. */
export const hostFilesOf = oncePerObject((corpus: Corpus): { files: HostFile[]; values: Value[] } => {
  const { manifests, entries } = manifestsOf(corpus);
  const byNode = new Map(entries.map((entry) => [entry.node, entry]));
  const own = manifests.map(({ file, host, kind, folder }) => ({
    file,
    host,
    readers: [host],
    folder,
    shape: FORMATS[host][kind] ?? ANY,
  }));
  const ownValues = own.flatMap((file) => valuesIn(file, byNode));
  const loads = [...namedLoads(ownValues), ...defaultLoads(corpus), ...projectLoads(corpus)];
  const present = loads.filter(({ path }) => corpus.has(path) && path.endsWith(".json"));
  const loaded = [...groupBy(present, ({ path }) => path).values()].flatMap((same) => readAsBestHost(same, corpus));
  return { files: [...own, ...loaded], values: [...ownValues, ...loaded.flatMap((file) => valuesIn(file, byNode))] };
});

export function valuesOf({ corpus }: Repo): Value[] {
  return hostFilesOf(corpus).values;
}

function load(host: ManifestHost, folder: string, path: string, holds: "hooks" | "mcp"): Load {
  return { host, folder, path, shape: holds === "hooks" ? FORMATS[host].hooksFile : FORMATS[host].mcpFile };
}

function namedLoads(values: Value[]): Load[] {
  return values.flatMap(({ node, shape, host, folder }) => {
    const holds = shape.string?.path?.holds;
    if ((holds !== "hooks" && holds !== "mcp") || node.type !== "string" || folder === undefined) return [];
    const path = resolveManifestPath(folder, node.value);
    return path === undefined ? [] : load(host, folder, path, holds);
  });
}

function defaultLoads(corpus: Corpus): Load[] {
  const { manifests, entries } = manifestsOf(corpus);
  const plugins = [
    ...manifests
      .filter(({ kind }) => kind === "plugin")
      .map(({ host, folder, file }) => ({ host, folder, node: file.root })),
    ...entries.flatMap(({ marketplace: { host }, folder, plugin, node }) =>
      plugin || folder === undefined ? [] : { host, folder, node },
    ),
  ];
  return plugins.flatMap(({ host, folder, node }) =>
    (["hooks", "mcp"] as const).flatMap((holds) => {
      // Claude Code adds what a manifest names to its defaults. The others take it in their place.
      if (host !== "claude-code" && member(node, holds === "mcp" ? "mcpServers" : holds)) return [];
      return FORMATS[host].defaults[holds].map((name) => load(host, folder, childPath(folder, name), holds));
    }),
  );
}

function projectLoads(corpus: Corpus): Load[] {
  const usesClaude = corpus.exists(".claude") || corpus.exists("CLAUDE.md");
  const loads = [
    { host: "claude-code" as const, folder: "", path: ".claude/settings.json", shape: CLAUDE_SETTINGS },
    ...(usesClaude ? [load("claude-code", "", ".mcp.json", "mcp")] : []),
    load("codex", "", ".codex/hooks.json", "hooks"),
    load("cursor", "", ".cursor/hooks.json", "hooks"),
    ...corpus
      .paths()
      .flatMap((path) => (/^\.github\/hooks\/[^/]+$/.test(path) ? load("copilot", "", path, "hooks") : [])),
  ];
  return loads
    .filter(({ path }) => corpus.has(path) && corpus.read(path)?.length)
    .map((one) => ({ ...one, isProject: true }));
}

/** Hosts share `hooks/hooks.json` but not its format, so it belongs to the one whose events it names. */
function readAsBestHost(loads: Load[], corpus: Corpus): HostFile | [] {
  const [{ path }] = loads as [Load];
  const bytes = corpus.read(path);
  if (!bytes) return [];
  const file = parseJsonFile(path, bytes);
  const events = pairsOf(member(file.root, "hooks"));
  const known = ({ host }: Load): number => events.filter(({ name }) => FORMATS[host].events.includes(name)).length;
  const order = ({ host }: Load): number => HOST_ORDER.indexOf(host);
  const [{ host, folder, isProject, shape = ANY }] = loads.toSorted(
    (a, b) => known(b) - known(a) || order(a) - order(b),
  ) as [Load];
  return { file, host, folder, isProject, shape, readers: loads.map((one) => one.host) };
}
