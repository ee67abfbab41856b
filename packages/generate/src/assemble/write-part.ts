import type { Artifacts } from "@skillpress/compiler/output";
import { decodeText } from "@skillpress/model/decode";
import { SKILL_FILE } from "@skillpress/pack/layout";
import type { LeanSaving } from "../lean.ts";
import { bodyOf } from "../source/parts.ts";
import type { Source } from "../source/read-source.ts";
import { Draft } from "../translate/draft.ts";
import type { Findings } from "../translate/findings.ts";
import type { PackageFormat } from "../translate/format.ts";
import type { Placed } from "./place-parts.ts";

/** What is the same for all of one host's packages. */
export interface Job {
  source: Source;
  format: PackageFormat;
  findings: Findings;
  /** Absent unless long skills are to be split. */
  lean?: LeanSaving[];
}

export function textIn(content: string | Uint8Array): string {
  return typeof content === "string" ? content : decodeText(content).text;
}

/** A body with lines put above it. */
export function withPreface(body: string, ...lines: (string | undefined)[]): string {
  const preface = lines.filter(Boolean).join("\n");
  return preface ? `\n${preface}\n\n${body.replace(/^\n+/, "")}` : body;
}

/** A skill's finished folder, from its files with their links and spelling already right. */
export async function writeSkill(
  { part, name }: Pick<Placed, "part" | "name">,
  given: Artifacts,
  preface: string | undefined,
  job: Job,
): Promise<Artifacts> {
  const { source, format, findings } = job;
  const lean = job.lean && part.role === "skill" ? await source.lean(part, given) : undefined;
  if (lean?.saving) job.lean?.push({ ...lean.saving, skill: name });
  const files = new Map(lean?.files ?? given);
  const body = bodyOf(textIn(files.get(SKILL_FILE)?.content ?? ""), part);
  const draft = new Draft(part, name, withPreface(body, preface), format, findings);
  files.set(SKILL_FILE, { content: format.skill(draft) });
  draft.finish();
  for (const [path, write] of draft.beside) {
    const existing = files.get(path);
    files.set(path, { content: write(existing && textIn(existing.content)) });
  }
  return files;
}

/** Reports what a part requires and its package does not hold. */
export function reportDependencies(
  { part }: Pick<Placed, "part">,
  has: (path: string) => boolean,
  holder: string,
  job: Job,
): void {
  const seen = new Set<string>();
  for (const { name, path, at } of job.source.dependencies.get(part.path) ?? []) {
    if (seen.has(name) || (path !== undefined && has(path))) continue;
    seen.add(name);
    job.findings.add(
      "warning",
      at,
      "missing-dependency",
      `"${part.name}" requires "${name}", which is not in ${holder}.`,
    );
  }
}
