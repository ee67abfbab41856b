import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Analysis } from "@skillpress/compiler/compile";
import { IGNORED, isWithin, wouldGitIgnore } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { findRoot, generatedFrom } from "@skillpress/rules/engine/find-root";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import { generatedMarks } from "@skillpress/rules/fix/generated-marks";
import type { FileWrite } from "./plan.ts";

/**
 * Refuses a split whose text an agent could no longer reach, or that a generator would undo. `named` is the SKILL.md as
 * it was named, and `folder` is where it really is. The new references need not be on disk yet.
 */
export async function refuseLoss(named: string, folder: string, writes: readonly FileWrite[]): Promise<void> {
  const real = realpathSync(named);
  const created = writes.filter(({ previous }) => !previous);
  const references = created.map(({ path }) => path);
  refuseLink(named, folder, references);

  const { root } = findRoot([real]);
  const inRepo = (file: string): string => pathInside(root, file) ?? file;
  const added = new Map(created.map(({ path, bytes }) => [inRepo(join(folder, path)), bytes]));
  const { analysis } = await readRepo({ root, plugins: false }, added);
  const { corpus } = analysis;
  for (const { path, previous } of writes) {
    if (previous) refuseGenerated(join(folder, path), inRepo(join(folder, path)), analysis);
  }
  const skill = inRepo(real);
  for (const path of corpus.paths()) {
    if (corpus.realPath(path) === skill && corpus.place(path).skill === path)
      refuseLink(join(root, path), folder, references);
  }

  // A skill that is in no build loses nothing.
  if (!corpus.has(skill)) return;
  for (const path of added.keys()) {
    const entry = corpus.leftOut().find((one) => isWithin(one.path.replace(/\/$/, ""), path));
    const reason = entry?.reason ?? (wouldGitIgnore(root, path) && IGNORED.byGit);
    if (reason)
      throw refusal(`${path} would be left out of the build (${reason}).`, "Stop leaving it out, and split again.");
  }
}

/** A host reads pointers from the folder of the link, not from that of its target. */
function refuseLink(link: string, folder: string, references: readonly string[]): void {
  if (references.every((path) => realFuturePath(join(dirname(link), path)) === join(folder, path))) return;
  throw refusal(
    `${link} is a symlink to a file in ${folder}, so pointers to references there would be dead.`,
    "Link the skill's whole folder, or put the file in place of the link, and split again.",
  );
}

function refuseGenerated(file: string, path: string, { corpus, settings }: Analysis): void {
  const template = corpus.templates.get(path);
  const source =
    (template === path ? undefined : template) ??
    settings.outputs.find((output) => isWithin(output.path, path))?.template ??
    generatedFrom(file)?.sources[0];
  if (source !== undefined || generatedMarks(corpus)(path)) {
    throw refusal(
      `${path} is ${source ? `generated from ${source}` : "marked as generated"}, so the split would be undone.`,
      "Shorten its source, or ship it split with `skillpress generate --lean`.",
    );
  }
  // One that is for other hosts is not rendered, so it may have tags.
  const hasTags = template === path && corpus.rendered.get(path)?.edits.length !== 0;
  if (hasTags || settings.outputs.some((output) => output.template === path)) {
    throw refusal(
      `${path} is a template, and its tags may not work once they are moved.`,
      "Move sections by hand, or ship it split with `skillpress generate --lean`.",
    );
  }
}

function refusal(message: string, hint: string): SkillpressError {
  return new SkillpressError("unsafe-split", message, { hint: `Nothing was changed. ${hint}` });
}
