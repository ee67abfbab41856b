import { baseName, type Corpus, folderOf, withoutExtension } from "@skillpress/compiler/repo";

/** The skills, agents and commands that are in a repo but not in its build, such as drafts, each with the reason. */
export function leftOutNames(corpus: Corpus): Map<string, string> {
  const names = new Map<string, string>();
  for (const { path, reason } of corpus.leftOut()) {
    const named = /(?:^|\/)skill\.md$/i.test(path)
      ? folderOf(path)
      : /(?:^|\/)skills\/[^/]+\/$|(?:^|\/)(?:agents|commands)\/.*\.md$/.test(path) && path;
    if (named) names.set(withoutExtension(baseName(named.replace(/\/$/, ""))).toLowerCase(), reason);
  }
  return names;
}
