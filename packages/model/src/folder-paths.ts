import { posix } from "node:path";

/** A folder and those above it, nearest first. The root is `.`. */
export function upwards(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== posix.dirname(at); at = posix.dirname(at)) folders.push(posix.dirname(at));
  return folders;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** The path from a folder to something in it. */
export function below(folder: string, path: string): string {
  return folder === "." ? path : path.slice(folder.length + 1) || ".";
}
