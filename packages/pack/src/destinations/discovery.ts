import { isRecord, sum } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { sha256 } from "@skillpress/model/hash";
import { formatNumber, plural } from "@skillpress/model/text";
import { parse } from "yaml";
import { fitsUstar, writeTarGz } from "../archive/tar.ts";
import { writeZip } from "../archive/zip.ts";
import { DISCOVERY_FOLDER, DISCOVERY_INDEX } from "../layout.ts";
import type { Bundle } from "../skill/bundle-skills.ts";

/** What the `skills` client takes, as of late 2026. It drops any other skill without a word. */
const CLIENT = {
  schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
  frontmatter: /^---\r?\n(.*?)\r?\n---/s,
  name: /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/,
  descriptionUnits: 1024,
  files: 1000,
  mebibytes: 50,
};

interface DiscoverySite {
  files: Map<string, Uint8Array>;
  /** The path of each listed skill's archive. */
  listed: Map<Bundle, string>;
  dropped: Map<Bundle, Diagnostic>;
}

export function discoverySite(bundles: readonly Bundle[]): DiscoverySite {
  const site: DiscoverySite = { files: new Map(), listed: new Map(), dropped: new Map() };
  const owners = new Map<string, Bundle>();
  const skills: object[] = [];
  for (const bundle of bundles) {
    const { folder: name, header, files } = bundle;
    const fault = headerFault(bundle) ?? sizeFault(bundle) ?? nameTaken(bundle, owners.get(name));
    if (fault) {
      site.dropped.set(bundle, fault);
      continue;
    }
    // The client reads no long-name records in a tar, but it does read a zip.
    const isTar = [...files.keys()].every(fitsUstar);
    const [url, archive] = isTar ? [`${name}.tar.gz`, writeTarGz(files, "ustar")] : [`${name}.zip`, writeZip(files)];
    owners.set(name, bundle);
    site.listed.set(bundle, `${DISCOVERY_FOLDER}/${url}`);
    site.files.set(`${DISCOVERY_FOLDER}/${url}`, archive);
    skills.push({ name, type: "archive", description: header.description, url, digest: `sha256:${sha256(archive)}` });
  }
  site.files.set(DISCOVERY_INDEX, Buffer.from(`${JSON.stringify({ $schema: CLIENT.schema, skills }, null, 2)}\n`));
  return site;
}

function warning({ header }: Bundle, key: string, rule: string, message: string, hint: string): Diagnostic {
  return diagnostic("warning", header.locate(key), { rule, message, hint });
}

function headerFault(bundle: Bundle): Diagnostic | undefined {
  const { content, name = "", description = "", faults } = bundle.header;
  const known = (pattern: RegExp): Diagnostic | undefined => faults.find(({ rule }) => pattern.test(rule));
  const data = readAsClient(content);
  if (typeof data?.name !== "string" || typeof data.description !== "string" || !name || !description) {
    const message = "The `skills` client cannot read a name and a description from the frontmatter.";
    const hint = "Start the file with ---, with no spaces after it, and put both values in quotes.";
    return (
      known(/^frontmatter\/|^skill\/missing-/) ?? warning(bundle, "name", "frontmatter/invalid-yaml", message, hint)
    );
  }
  if (!CLIENT.name.test(name)) {
    const message = `The \`skills\` client takes only a-z, digits and hyphens in a name, and this one is "${name}".`;
    const hint = "Rename the skill and its folder. The description may be in any script.";
    return known(/^skill\/invalid-name$/) ?? warning(bundle, "name", "skill/invalid-name", message, hint);
  }
  if (description.length <= CLIENT.descriptionUnits) return undefined;
  const message = `The \`skills\` client counts an emoji as two characters, so the description has ${formatNumber(description.length)}, and its limit is ${formatNumber(CLIENT.descriptionUnits)}.`;
  const hint = `Cut ${plural(description.length - CLIENT.descriptionUnits, "character")}.`;
  return (
    known(/^skill\/description-too/) ?? warning(bundle, "description", "skill/description-too-long", message, hint)
  );
}

function readAsClient(content: Uint8Array): Record<string, unknown> | undefined {
  try {
    const yaml = CLIENT.frontmatter.exec(Buffer.from(content).toString())?.[1] ?? "";
    const data: unknown = parse(yaml, { logLevel: "error" });
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

function sizeFault(bundle: Bundle): Diagnostic | undefined {
  const { files } = bundle;
  const mebibytes = sum(files.values(), ({ content }) => content.length) / 2 ** 20;
  if (files.size <= CLIENT.files && mebibytes <= CLIENT.mebibytes) return undefined;
  const message = `The skill has ${plural(files.size, "file")} and ${mebibytes.toFixed(1)} MiB. The \`skills\` client takes ${formatNumber(CLIENT.files)} files and ${CLIENT.mebibytes} MiB at most.`;
  const hint = "Name what users do not need under `exclude` in skillpress.yaml.";
  return warning(bundle, "name", "host/bundle-too-large", message, hint);
}

function nameTaken(bundle: Bundle, owner: Bundle | undefined): Diagnostic | undefined {
  if (!owner) return undefined;
  const message = `${owner.source} is called "${bundle.folder}" too, and a site has one skill of each name.`;
  return warning(bundle, "name", "skill/duplicate-name", message, "Rename one of them.");
}
