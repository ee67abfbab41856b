import { patternMatcher } from "@skillpress/model/git-ignore";
import type { Settings } from "../config/settings.ts";
import type { Corpus } from "../discover/corpus.ts";
import { baseName, childPath, folderOf, isWithin } from "../discover/paths.ts";
import type { Sources } from "../passes/built-in-pass.ts";

/** Sets aside the files that only serve to make others, and gives each template the name of what it makes. */
export function arrangeTemplates(corpus: Corpus, { templates, outputs }: Settings): void {
  if (!templates && outputs.length === 0) return;
  const matcher = patternMatcher(templates?.files ?? []);
  const isNamed = (path: string): boolean => matcher.ignores(path) || matcher.ignores(corpus.realPath(path));
  const folders = outputs.filter(({ isFolder }) => isFolder);
  const nameOf = (path: string): string => (isNamed(path) ? withoutSuffix(path, templates?.suffix) : path);
  // One whose result is committed beside it is a source all the same.
  const forOutputs = new Set(outputs.flatMap(({ path, template }) => (nameOf(template) === path ? [] : template)));
  const sources = new Map<string, string>();
  for (const path of corpus.paths()) {
    const folder = folders.find((output) => isWithin(output.path, path));
    if (folder) corpus.leaveOut(path, `generated from ${folder.template}/`);
    else if (templates?.partials && isWithin(templates.partials, corpus.realPath(path)))
      corpus.leaveOut(path, "a partial");
    else if (forOutputs.has(path)) corpus.leaveOut(path, "the template of an output");
    // What was generated has been rendered already.
    else if (isNamed(path) && !outputs.some((output) => output.path === path && !output.region)) {
      const name = nameOf(path);
      if (name !== path || !sources.has(name)) sources.set(name, path);
    }
  }
  corpus.setTemplates(sources);
}

/** Whether a file is generated and no source. No template lists one, or its result would depend on the last run's. */
export function isOutput({ settings, corpus }: Pick<Sources, "settings" | "corpus">, path: string): boolean {
  return !corpus.templates.has(path) && settings.outputs.some((output) => output.path === path && !output.region);
}

/** The suffix may end the name, or stand before its extension. */
function withoutSuffix(path: string, suffix: string | undefined): string {
  if (!suffix) return path;
  const name = baseName(path);
  const end = name.endsWith(suffix) ? name.length : name.lastIndexOf(".");
  const start = end - suffix.length;
  if (start <= 0 || name.slice(start, end) !== suffix) return path;
  return childPath(folderOf(path), name.slice(0, start) + name.slice(end));
}
