import validVersion from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { isRecord } from "../collections.ts";
import { SkillpressError } from "../error.ts";
import { isSha256 } from "../hash.ts";
import { idProblem } from "../ids.ts";
import { type Layout, PACK_FILE } from "../layout.ts";
import { oneLine } from "../text.ts";
import { parseTextYaml } from "./text-yaml.ts";
import { quoteYaml, quoteYamlList, yamlTextMapping } from "./yaml-scalar.ts";

/** A reader of Prime 1.0 would install a packed build and find no atoms in it. A higher number makes it refuse. */
export const PRIME_VERSIONS: Record<Layout, string> = { prime: "1.0", packed: "2.0" };
export const MAX_PACK_YAML_BYTES = 256 * 1024;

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
  /** Absent for the `prime` layout, and for another tool's pack. */
  layout?: Layout;
  /** Of the tarball, so only in the copy beside it. */
  sha256?: string;
}

export function writePackYaml(pack: PackManifest): string {
  return [
    layoutLines(pack.layout),
    `name: ${quoteYaml(pack.name)}`,
    `version: ${quoteYaml(pack.version)}`,
    `description: ${quoteYaml(pack.description)}`,
    ...(pack.license ? [`license: ${quoteYaml(pack.license)}`] : []),
    `atoms: ${pack.atoms}`,
    `namespaces: ${quoteYamlList(pack.namespaces)}`,
    `dependencies:${yamlTextMapping("  ", pack.dependencies)}`,
    ...(pack.sha256 ? [`sha256: ${quoteYaml(pack.sha256)}`] : []),
    "",
  ].join("\n");
}

/** A build's own `pack.yaml`, as it would be in another layout. */
export function withLayout(packYaml: string, layout: Layout): string {
  return packYaml.replace(/^prime-version: .*(?:\nlayout: .*)?/, layoutLines(layout));
}

function layoutLines(layout: Layout = "prime"): string {
  const version = `prime-version: ${quoteYaml(PRIME_VERSIONS[layout])}`;
  return layout === "prime" ? version : `${version}\nlayout: ${quoteYaml(layout)}`;
}

/** `@scope`, or `@owner/name` as other Prime tools allow. Such a name is safe as a path. */
export function isPackName(name: string): boolean {
  return idProblem(name.includes("/") ? name : `${name}/x`) === undefined;
}

/** Strict semver: no `v` before it and no space around it. */
export function isPackVersion(version: string): boolean {
  return /^\d[\w.+-]{0,127}$/.test(version) && validVersion(version) !== null;
}

export function isVersionRange(range: string): boolean {
  return range.length <= 256 && validRange(range) !== null;
}

/** Reads ours or another Prime tool's, and passes over fields that it does not know. `file` names it in refusals. */
export function readPackYaml(source: string | Uint8Array, file = PACK_FILE): PackManifest {
  if (Buffer.byteLength(source) > MAX_PACK_YAML_BYTES) {
    throw invalid(file, `it is over ${MAX_PACK_YAML_BYTES / 1024} KiB`, "Keep long text in the pack's own files.");
  }
  const { data, fault, lineOf } = parseTextYaml(source);
  if (fault) throw invalid(`${file}:${fault.line}`, fault.cause, "Mend the YAML there.");
  return toPackManifest(data, (field) => [file, lineOf(field)].filter(Boolean).join(":"));
}

/** Checks a manifest that is already parsed, such as a registry's JSON. `locate` says where a field is. */
export function toPackManifest(data: unknown, locate: (field: string) => string): PackManifest {
  if (!isRecord(data)) throw invalid(locate(""), "it is not a mapping", "Give it a `name` and a `version`.");
  const field = (key: string, accepts: (text: string) => boolean, example: string, fallback?: string): string => {
    const value = data[key] ?? fallback;
    const text = typeof value === "number" ? String(value) : value;
    if (typeof text === "string" && (text === fallback || accepts(text))) return text;
    const cause = value === undefined ? `it has no ${key}` : `${quote(value)} is not a valid ${key}`;
    throw invalid(locate(key), cause, `Write it like \`${key}: ${example}\`.`);
  };
  const isPacked = data.layout === "packed";
  const known = PRIME_VERSIONS[isPacked ? "packed" : "prime"];
  const primeVersion = field("prime-version", (text) => /^\d+(?:\.\d+)*$/.test(text), '"1.0"', known);
  if (Number.parseInt(primeVersion, 10) > Number.parseInt(known, 10)) {
    const found = `${locate("prime-version")} has prime-version ${primeVersion}`;
    throw new SkillpressError("newer-format", `${found}, and this Skillpress reads ${known}.`, {
      hint: "Upgrade Skillpress.",
    });
  }
  const name = field("name", isPackName, '"@my-pack"');
  const version = field("version", isPackVersion, '"1.0.0"');
  const license = field("license", () => true, "MIT", "");
  const sha256 = field("sha256", (text) => isSha256(text.toLowerCase()), "<64 hex digits>", "").toLowerCase();
  return {
    name,
    version,
    description: field("description", () => true, "What the pack is for", "").trim(),
    ...(license && { license }),
    // These two only describe the pack, and other tools give them other shapes.
    atoms: typeof data.atoms !== "object" && /^\d{1,9}$/.test(String(data.atoms)) ? Number(data.atoms) : 0,
    namespaces: Array.isArray(data.namespaces) ? data.namespaces.filter((each) => typeof each === "string") : [name],
    dependencies: toDependencies(data.dependencies, locate("dependencies")),
    ...(isPacked && { layout: "packed" }),
    ...(sha256 && { sha256 }),
  };
}

/** Checks a mapping of pack names to ranges. A name without a range takes any version. */
export function toDependencies(value: unknown, place: string): Record<string, string> {
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return {};
  const hint = 'Write each dependency like `"@other-pack": "^1.0.0"`.';
  if (!isRecord(value)) throw invalid(place, "dependencies is not a mapping", hint);
  const entries = Object.entries(value).map(([name, given]) => {
    const range = given || "*";
    if (!isPackName(name)) throw invalid(place, `the dependency ${quote(name)} is not the name of a pack`, hint);
    if (typeof range === "string" && isVersionRange(range)) return [name, oneLine(range)] as const;
    throw invalid(place, `${quote(range)}, given for ${name}, is not a version range`, hint);
  });
  return Object.fromEntries(entries);
}

function quote(value: unknown): string {
  return typeof value === "object" ? "a list or mapping" : `"${oneLine(String(value).slice(0, 100))}"`;
}

function invalid(place: string, cause: string, hint: string): SkillpressError {
  return new SkillpressError("invalid-manifest", `${place}: ${cause}.`, { hint });
}
