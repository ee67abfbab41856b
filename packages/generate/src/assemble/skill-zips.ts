import type { Artifacts } from "@skillpress/compiler/output";
import { isMarkdown } from "@skillpress/compiler/repo";
import { uniqueBy } from "@skillpress/model/collections";
import { FILE_START } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { inFolder } from "@skillpress/pack/archive/entries";
import { writeZip } from "@skillpress/pack/archive/zip";
import { SKILL_FILE } from "@skillpress/pack/layout";
import { standAlone } from "@skillpress/pack/skill/stand-alone";
import { isRefusedManifest, uploadFaults } from "@skillpress/rules/skills/bundle-limits";
import type { GeneratedFile } from "../generated-file.ts";
import type { Part } from "../source/parts.ts";
import { portableName } from "../translate/names.ts";
import { spellFolders, spellInvocation } from "../translate/spelling.ts";
import { placeParts } from "./place-parts.ts";
import { type Job, reportDependencies, textIn, writeSkill } from "./write-part.ts";

const RESERVED = HOSTS["claude-upload"].refusedInName.words;
const RESERVED_WORD = new RegExp(RESERVED.join("|"), "g");

/** A zip for each skill, which stands alone. Nothing else can be uploaded. */
export async function skillZips(job: Job): Promise<Artifacts> {
  const { source, format, findings } = job;
  const { plugins } = source.marketplace;
  const lose = (at: ReturnType<Part["at"]>, what: string): void =>
    findings.add("warning", at, "not-expressible", `${findings.host} takes only skills, so ${what} is left out.`);
  for (const { parts, hooks, servers } of plugins) {
    for (const part of parts) if (part.role !== "skill") lose(part.at(), `the ${part.role} "${part.name}"`);
    for (const hook of hooks) lose(hook.at(), `this ${hook.event} hook`);
    for (const server of servers) lose(server.at(), `the MCP server "${server.name}"`);
  }

  const zips = new Map<string, GeneratedFile>();
  const skills = plugins.flatMap(({ about, parts }) =>
    placeParts(
      parts.filter(({ role }) => role === "skill"),
      format,
      findings,
    ).map((placed) => ({ ...placed, plugin: about.name })),
  );
  for (const { part, name: own, plugin } of uniqueBy(skills, ({ part }) => part)) {
    // An account has one list of skills, whichever plugins they came from.
    const allowed = (text: string): string => portableName(text.replace(RESERVED_WORD, "ai"));
    let name = allowed(own);
    for (let copy = 1; zips.has(`${name}.zip`); copy++) name = allowed(`${plugin}-${own}${copy > 1 ? `-${copy}` : ""}`);
    if (name !== own) {
      const cause =
        name === allowed(own)
          ? `refuses "${RESERVED.join('" and "')}" in a name`
          : "would have two skills of this name";
      findings.add("warning", part.at("name"), "changed", `${findings.host} ${cause}, so this one is "${name}".`);
    }
    zips.set(`${name}.zip`, { content: await zipOf(part, name, job), source: part.path });
  }
  return zips;
}

async function zipOf(part: Part, name: string, job: Job): Promise<Uint8Array> {
  const { source, format, findings } = job;
  const alone = await standAlone(part.path, source.sources);
  for (const found of alone.diagnostics)
    findings.diagnostics.push({ ...found, message: `In the zip for ${findings.host}: ${found.message}` });
  const held = new Set([...source.sources.filesOf(part.path), ...alone.broughtIn]);
  reportDependencies({ part }, (path) => held.has(path), `its zip for ${findings.host}`, job);

  const files: Artifacts = new Map([...alone.files].filter(([place]) => !isRefusedManifest(place)));
  for (const place of [...alone.files.keys()].filter(isRefusedManifest)) {
    findings.add(
      "note",
      { file: alone.sourceAt.get(place) ?? part.path, ...FILE_START },
      "not-expressible",
      `${findings.host} refuses a skill with a plugin manifest, so ${place} is left out of ${name}.zip.`,
      "Nothing is needed, unless the skill reads that file.",
    );
  }
  let preface: string | undefined;
  for (const [place, entry] of alone.files) {
    if (!isMarkdown(place)) continue;
    const file = { path: alone.sourceAt.get(place) ?? part.path, format, findings };
    const text = textIn(entry.content);
    let spelled = spellFolders(text, file, { base: "", skill: "" });
    if (place === SKILL_FILE) ({ text: spelled, preface } = spellInvocation(spelled, file, part, false));
    if (spelled !== text) files.set(place, { ...entry, content: spelled });
  }
  const entries = [...(await writeSkill({ part, name }, files, preface, job))].map(
    ([path, { content, executable = false }]) =>
      [path, { content: typeof content === "string" ? Buffer.from(content) : content, executable }] as const,
  );
  for (const { message, hint } of uploadFaults(entries))
    findings.add("warning", part.at(), "not-expressible", message, hint);
  // Git and a release compress it anyway, and git then stores only what changed.
  return writeZip(inFolder(name, new Map(entries)), { compress: false });
}
