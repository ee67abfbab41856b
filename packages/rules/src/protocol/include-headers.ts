import { type Located, partOf } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import type { CheckedFile, Repo } from "../repo.ts";
import { activeExtensions } from "./extensions.ts";

/** The skill's own header and each of its `ondemand` entries, which stand for headers. None outside `include`. */
export function includeHeaders(file: CheckedFile, repo: Repo): Located[] {
  return activeExtensions(file, repo).has("include") ? [file.header, ...ondemandEntries(file, repo)] : [];
}

export function ondemandEntries(file: CheckedFile, repo: Repo): Located[] {
  const { ondemand } = file.data;
  if (!Array.isArray(ondemand) || !activeExtensions(file, repo).has("include")) return [];
  return ondemand.map((_, index) => partOf(partOf(file.header, "ondemand"), index));
}

/** Every `files` condition of a header, however deep. */
export function* probesOf(header: Located): Generator<Located> {
  const pending = [partOf(header, "triggers")];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isRecord(node.value)) continue;
    if ("files" in node.value) yield partOf(node, "files");
    pending.push(partOf(node, "any"), partOf(node, "all"));
  }
}
