import type { Analysis } from "@skillpress/compiler/compile";
import type { Artifacts } from "@skillpress/compiler/output";
import { uniqueBy } from "@skillpress/model/collections";
import { type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { sortByText } from "@skillpress/model/text";
import { jsonFile } from "./assemble/configuration.ts";
import { pluginPackage } from "./assemble/plugin-package.ts";
import { skillZips } from "./assemble/skill-zips.ts";
import type { Job } from "./assemble/write-part.ts";
import { FORMATS } from "./hosts/list.ts";
import type { LeanSaving } from "./lean.ts";
import type { Marketplace, Plugin } from "./source/plugin.ts";
import { readSource } from "./source/read-source.ts";
import type { Target } from "./targets.ts";
import { Findings } from "./translate/findings.ts";
import type { PackageFormat } from "./translate/format.ts";

export interface HostPackages {
  /** By path below the host's folder. */
  files: Artifacts;
  /** At the author's lines. */
  diagnostics: Diagnostic[];
  lean: LeanSaving[];
}

/** Everything of one host. It writes nothing, and hosts that are given the same analysis share the reading of it. */
export async function packagesFor(
  host: Target,
  analysis: Analysis,
  options: { lean?: boolean } = {},
): Promise<HostPackages> {
  const source = readSource(analysis);
  const format = FORMATS.find((found) => found.host === host) as PackageFormat;
  const job: Job = { source, format, findings: new Findings(host), lean: options.lean ? [] : undefined };
  const files = await (format.manifest ? pluginPackages(job) : skillZips(job));
  const found = [...source.diagnostics, ...job.findings.diagnostics];
  return {
    files: new Map(sortByText([...files], ([path]) => path)),
    diagnostics: sortDiagnostics(found.map((one) => analysis.sourceMaps.diagnosticAsWritten(one))),
    lean: uniqueBy(job.lean ?? [], (saving) => JSON.stringify(saving)),
  };
}

/** One plugin is the host's folder itself. Of several, each is in `plugins/`. */
async function pluginPackages(job: Job): Promise<Artifacts> {
  const { marketplace } = job.source;
  const isSeveral = marketplace.plugins.length > 1;
  const folderOf = ({ about }: Plugin): string => (isSeveral ? `plugins/${about.name}/` : "");
  const files: Artifacts = new Map();
  for (const plugin of marketplace.plugins) {
    for (const [path, file] of await pluginPackage(plugin, job)) files.set(folderOf(plugin) + path, file);
  }
  const listing = job.format.marketplace;
  if (listing && (isSeveral || (listing.isNeeded && files.size > 0))) {
    const sourceOf = (plugin: Plugin): string => `./${folderOf(plugin).slice(0, -1)}`;
    files.set(listing.path, jsonFile((listing.write ?? plainMarketplace)(marketplace, sourceOf)));
  }
  return files;
}

function plainMarketplace(
  { name, owner, description, plugins }: Marketplace,
  sourceOf: (plugin: Plugin) => string,
): object {
  const entries = plugins.map((plugin) => {
    const { about, entry } = plugin;
    const { category, tags } = entry?.data ?? {};
    return {
      name: about.name,
      source: sourceOf(plugin),
      description: about.description,
      version: about.version,
      category,
      tags,
    };
  });
  return { name, owner, metadata: { description }, plugins: entries };
}
