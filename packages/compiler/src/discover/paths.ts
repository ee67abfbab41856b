/** Helpers for source paths: relative to the root, with `/`, the root itself being the empty path. */

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** The part of `path` below `folder`, which holds it. */
export function pathBelow(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Whether `end` is the last one or more whole names of a path. */
export function endsInPath(path: string, end: string): boolean {
  return path.endsWith(end) && (path.length === end.length || path[path.length - end.length - 1] === "/");
}

/** The folders that hold a path, nearest first and the root last. */
export function* ancestors(path: string): Generator<string> {
  let folder = path;
  while (folder !== "") {
    folder = folderOf(folder);
    yield folder;
  }
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

export function isPrime(path: string): boolean {
  return /\.prime$/i.test(path);
}

export function withoutExtension(path: string): string {
  return path.replace(/(?:\.agent)?\.(?:md|markdown)$/i, "");
}

export function isLicence(path: string): boolean {
  if (!/licen|copying|notice/i.test(path)) return false;
  return /^(?:(?:un)?licen[cs]e|copying|notice)(?:[-_][A-Z0-9][\w.-]*)?(?:\.md|\.txt|\.rst)?$/.test(
    // Only the first word may be in any case: `LICENSE-MIT` is a licence, `license-compliance.md` is not.
    baseName(path).replace(/^[a-z]+|\.[a-z]+$/gi, (word) => word.toLowerCase()),
  );
}

/** A README, changelog or licence: written for people, and no part of what an agent loads. */
export function isCompanion(path: string): boolean {
  return (
    /^(?:readme|change_?log)(?:[._-][a-z]{2}(?:[_-][a-z]{2,4})?)?\.(?:md|markdown)$/i.test(baseName(path)) ||
    isLicence(path)
  );
}
