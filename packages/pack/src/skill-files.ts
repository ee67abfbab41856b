import { groupBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { uploadFaults } from "@skillpress/rules/skills/bundle-limits";
import { inFolder } from "./archive/entries.ts";
import { writeZip } from "./archive/zip.ts";
import { discoverySite } from "./destinations/discovery.ts";
import { zipPaths } from "./destinations/upload.ts";
import type { Dist } from "./read-dist.ts";
import { bundleSkills } from "./skill/bundle-skills.ts";

export interface PackedSkill {
  id: string;
  name: string;
  source: string;
  zip: string;
  /** Whether claude.ai would take the zip. Other hosts may, even if it would not. */
  uploadable: boolean;
  /** Its archive on the discovery site, or null if it is left out. */
  discovery: string | null;
  broughtIn: string[];
}

interface SkillFiles {
  files: Map<string, Uint8Array>;
  skills: PackedSkill[];
  diagnostics: Diagnostic[];
}

/** Each skill's zip, the discovery site, and what stands in the way of either. */
export async function skillFiles({ manifest, sources }: Dist): Promise<SkillFiles> {
  const { bundles, diagnostics } = await bundleSkills(manifest.atoms, sources);
  const { files, listed, dropped } = discoverySite(bundles);
  const skills: PackedSkill[] = [];
  for (const [bundle, zip] of zipPaths(bundles)) {
    const { id, folder, source, header, broughtIn } = bundle;
    files.set(zip, writeZip(inFolder(folder, bundle.files)));
    const refusals = [
      ...header.faults,
      ...uploadFaults(bundle.files).map((fault) => diagnostic("warning", header.locate("name"), fault)),
    ];
    const discovery = listed.get(bundle) ?? null;
    skills.push({ id, name: folder, source, zip, uploadable: refusals.length === 0, discovery, broughtIn });
    diagnostics.push(...withConsequences(refusals, dropped.get(bundle), zip));
  }
  return { files, skills, diagnostics };
}

/** One fault may count against both destinations, and is reported once. */
function withConsequences(refusals: Diagnostic[], drop: Diagnostic | undefined, zip: string): Diagnostic[] {
  const consequences = [
    ...refusals.map((found) => ({ found, text: `${zip} will not upload to claude.ai.` })),
    ...(drop ? [{ found: drop, text: "The skill is left out of the discovery site." }] : []),
  ];
  return [...groupBy(consequences, ({ found }) => found)].map(([found, all]) => ({
    ...found,
    severity: "warning",
    message: [found.message, ...all.map(({ text }) => text)].join(" "),
  }));
}
