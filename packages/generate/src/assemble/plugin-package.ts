import { posix } from "node:path";
import type { Artifacts } from "@skillpress/compiler/output";
import { ancestors, folderOf, isMarkdown, pathBelow } from "@skillpress/compiler/repo";
import { once } from "@skillpress/model/collections";
import { accessOf } from "../source/access.ts";
import { bodyOf } from "../source/parts.ts";
import type { Plugin } from "../source/plugin.ts";
import { Draft } from "../translate/draft.ts";
import { spellFolders, spellInvocation } from "../translate/spelling.ts";
import { configuration } from "./configuration.ts";
import { Contents } from "./contents.ts";
import { type Placed, placeParts } from "./place-parts.ts";
import { withSources } from "./with-sources.ts";
import { type Job, reportDependencies, textIn, withPreface, writeSkill } from "./write-part.ts";

/** One plugin's files for one host, by path from the package's folder. */
export async function pluginPackage(plugin: Plugin, job: Job): Promise<Artifacts> {
  const { source, format, findings } = job;
  const placed = placeParts(plugin.parts, format, findings);
  const contents = new Contents(plugin, placed, source, format, findings);
  // First, since what it brings in may have links of its own.
  const configure = configuration(plugin, contents, job);
  const files = await writeContents(plugin, placed, contents, job);
  configure(files);
  for (const one of placed)
    reportDependencies(one, (path) => contents.places.has(path), `the plugin "${plugin.about.name}"`, job);
  const { folder } = format;
  const traced = withSources(files, plugin, placed, contents, format);
  return folder ? new Map([...traced].map(([path, file]) => [posix.join(folder, path), file])) : traced;
}

async function writeContents(plugin: Plugin, placed: Placed[], contents: Contents, job: Job): Promise<Artifacts> {
  const { source, format, findings } = job;
  const byPath = new Map(placed.map((one) => [one.part.path, one]));
  const skills = new Map(
    placed.flatMap((one) => (one.folder ? [[one.folder, { one, files: new Map() as Artifacts }]] : [])),
  );
  const skillAround = once((folder: string) => [folder, ...ancestors(folder)].find((at) => skills.has(at)));
  const installedAt = format.installedAt?.(plugin.about.name);
  const prefaces = new Map<Placed, string | undefined>();
  const files: Artifacts = new Map();

  for (const [path, place] of contents.places) {
    const one = byPath.get(path);
    const skill = one?.folder ?? skillAround(folderOf(place));
    const entry = source.sources.entry(path);
    let content: string | Uint8Array = entry.content;
    if (one || isMarkdown(path)) {
      content = one?.part.text ?? (await contents.mend(path, place, skill));
      const file = { path, format, findings };
      const root = one && (one.as === "skill" ? format.root?.skills : installedAt);
      const base = one && one.as !== "skill" ? folderOf(place) : (skill ?? folderOf(place));
      const text = content === entry.content ? (await source.citedIn(path)).lines.text : textIn(content);
      const spelled = spellFolders(text, file, { base, skill, root });
      if (one || spelled !== text) content = spelled;
      if (one?.as === "skill" || one?.as === "command") {
        const invocation = spellInvocation(spelled, file, one.part, one.as === "command");
        content = invocation.text;
        prefaces.set(one, invocation.preface);
      }
    }
    const artifact = { content, ...(entry.executable && { executable: true }) };
    const home = skills.get(skill ?? "");
    if (one && one.as !== "skill") {
      const hasFiles = one.folder !== undefined && source.sources.filesOf(path).length > 1;
      const where = hasFiles
        ? `Links below start at \`${installedAt}/${folderOf(place)}\`, and other relative paths at \`${installedAt}/${skill}\`.`
        : undefined;
      const text = writeFile(one, withPreface(bodyOf(textIn(content), one.part), where, prefaces.get(one)), job);
      const before = files.get(place)?.content;
      files.set(place, { content: before ? `${before}\n${text}` : text });
    } else if (skill && home?.one.as === "skill") home.files.set(pathBelow(skill, place), artifact);
    else files.set(place, artifact);
  }

  for (const [folder, { one, files: own }] of skills) {
    if (one.as !== "skill") continue;
    for (const [path, file] of await writeSkill(one, own, prefaces.get(one), job)) files.set(`${folder}/${path}`, file);
  }
  return files;
}

function writeFile({ part, as, name, path }: Placed, body: string, { format, findings }: Job): string {
  const file = as === "skill" ? undefined : format[as];
  const draft = new Draft(part, name, body, format, findings, as === "agent" ? accessOf(part) : undefined);
  const text = file?.write(draft) ?? body;
  draft.finish();
  if (file?.projectOnly)
    findings.add(
      "warning",
      part.at(),
      "project-only",
      `${findings.host} loads no ${as}s from a plugin, so ${path} works only in a project.`,
    );
  return text;
}
