import { compareText } from "../text.ts";
import { quoteYaml, quoteYamlList } from "./yaml-scalar.ts";

export const PRIME_VERSION = "1.0";

/** What a repo says about its own pack. */
export interface PackInfo {
  name: string;
  version: string;
  description: string;
  license?: string;
  /** Pack name to version range. */
  dependencies: Record<string, string>;
}

export interface PackManifest extends PackInfo {
  atoms: number;
  namespaces: string[];
}

export function writePackYaml(pack: PackManifest): string {
  const dependencies = Object.entries(pack.dependencies)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, range]) => `\n  ${quoteYaml(name)}: ${quoteYaml(range)}`);
  return [
    `prime-version: ${quoteYaml(PRIME_VERSION)}`,
    `name: ${quoteYaml(pack.name)}`,
    `version: ${quoteYaml(pack.version)}`,
    `description: ${quoteYaml(pack.description)}`,
    ...(pack.license ? [`license: ${quoteYaml(pack.license)}`] : []),
    `atoms: ${pack.atoms}`,
    `namespaces: ${quoteYamlList(pack.namespaces)}`,
    `dependencies:${dependencies.join("") || " {}"}`,
    "",
  ].join("\n");
}
