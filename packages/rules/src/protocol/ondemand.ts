import { isTrue, type Located, partOf, textOf } from "@skillpress/compiler/markdown";
import { baseName, folderOf, isWithin } from "@skillpress/compiler/repo";
import { append, isRecord, oncePerObject } from "@skillpress/model/collections";
import { foldCase } from "@skillpress/model/ids";
import { oneLine } from "@skillpress/model/text";
import { parseTriggers, type Trigger } from "@skillpress/model/triggers";
import type { CheckedFile, Repo } from "../repo.ts";
import { ondemandEntries } from "./include-headers.ts";

interface ListedSkill {
  entry: Located;
  name: string;
  /** Absent when the repo has no such skill, or only a draft. */
  skill?: CheckedFile;
}

/** A manifest's entries, each with the skill that it names. One below the manifest wins over a namesake. */
export function listedSkills(manifest: CheckedFile, repo: Repo): ListedSkill[] {
  const entries = ondemandEntries(manifest, repo).filter((entry) => !isTrue(partOf(entry, "draft").value));
  const byName = entries.length > 0 ? skillsByFoldedName(repo) : undefined;
  return entries.flatMap((entry) => {
    const name = textOf(partOf(entry, "name").value);
    if (!name) return [];
    const named = byName?.get(foldCase(name)) ?? [];
    return { entry, name, skill: named.find(({ path }) => isWithin(folderOf(manifest.path), path)) ?? named[0] };
  });
}

export const skillsByFoldedName = oncePerObject((repo: Repo): Map<string, CheckedFile[]> => {
  const byName = new Map<string, CheckedFile[]>();
  for (const file of repo.files.values()) {
    if (file.place.role !== "skill") continue;
    for (const name of [textOf(file.data.name), baseName(folderOf(file.path))])
      if (name) append(byName, foldCase(name), file);
  }
  return byName;
});

/** A header's conditions, as a message names them. */
interface Conditions {
  all: Set<string>;
  /** Those that fire it without any other. */
  sufficient: Set<string>;
}

/** Nothing if the triggers are absent or break the grammar, which other rules report. */
export function conditionsOf(header: Located): Conditions | undefined {
  const written = partOf(header, "triggers").value;
  const parsed = isRecord(written) ? parseTriggers(written) : undefined;
  if (!parsed || parsed.faults.length > 0) return undefined;
  const conditions: Conditions = { all: new Set(), sufficient: new Set() };
  const pending: [Trigger, boolean][] = [[parsed.trigger, true]];
  for (const [trigger, suffices] of pending) {
    if ("of" in trigger) {
      for (const child of trigger.of)
        pending.push([child, suffices && (trigger.type === "any" || trigger.of.length === 1)]);
      continue;
    }
    for (const label of labelsOf(trigger)) {
      conditions.all.add(label);
      if (suffices) conditions.sufficient.add(label);
    }
  }
  return conditions;
}

function labelsOf(trigger: Exclude<Trigger, { of: Trigger[] }>): string[] {
  if (trigger.type === "request") return trigger.phrases.map((phrase) => `"${oneLine(foldCase(phrase))}"`);
  return [trigger.type === "files" ? `the probe \`${oneLine(trigger.probe)}\`` : "`always`"];
}

export function firstFew(labels: readonly string[]): string {
  return labels.slice(0, 3).join(", ") + (labels.length > 3 ? ` and ${labels.length - 3} more` : "");
}
