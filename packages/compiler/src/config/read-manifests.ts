import { isRecord } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import { HOSTS } from "@skillpress/model/hosts/table";
import { slugify, toScope } from "@skillpress/model/ids";
import { exactScope } from "./pack-name.ts";
import { readJsonFile, readYamlFile, textOf } from "./read-mapping.ts";
import type { ReadFile } from "./settings.ts";

/** In order of precedence. */
const MANIFESTS = ["pack.yaml", HOSTS["claude-code"].plugin.manifest, "package.json"];

/** What the files that a repo already has say about its pack, strongest first. */
export function readManifests(read: ReadFile, diagnostics: Diagnostic[]): Partial<PackInfo>[] {
  return MANIFESTS.flatMap((file) => {
    const bytes = read(file);
    if (!bytes) return [];
    const isPack = file === "pack.yaml";
    const mapping = isPack ? readYamlFile(bytes) : readJsonFile(bytes);
    if (!("cause" in mapping)) return [packInfoOf(mapping.data, isPack)];
    diagnostics.push(
      diagnostic(
        "warning",
        { ...mapping, file },
        {
          rule: "input/unreadable-manifest",
          message: `${file} cannot be read: ${mapping.cause}.`,
          hint: "Mend it. Until then the pack takes no name or version from it.",
        },
      ),
    );
    return [];
  });
}

/** Only `pack.yaml` speaks of packs: the others' names are not scopes, and their dependencies are not packs. */
function packInfoOf(data: Record<string, unknown>, isPack: boolean): Partial<PackInfo> {
  const name = textOf(data.name);
  return {
    name: name && slugify(name) ? (isPack && exactScope(name)) || toScope(name) : undefined,
    version: textOf(data.version),
    description: textOf(data.description),
    license: textOf(data.license),
    dependencies: isPack ? dependenciesOf(data.dependencies) : undefined,
  };
}

function dependenciesOf(value: unknown): Record<string, string> | undefined {
  if (!isRecord(value)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([name, range]) => [name, textOf(range) ?? "*"]));
}
