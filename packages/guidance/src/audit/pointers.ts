import { posix } from "node:path";
import {
  lookUpAnchor,
  missingFile,
  PathFinder,
  splitTarget,
  wasMeantAsAnchor,
  wasMeantAsFile,
} from "@skillpress/compiler/links";
import { type Citation, isGivenAsExample } from "@skillpress/compiler/markdown";
import { folderOf } from "@skillpress/compiler/repo";
import { groupBy, oncePerObject, uniqueBy } from "@skillpress/model/collections";
import { shortlist } from "@skillpress/model/shortlist";
import { nearest } from "@skillpress/model/suggest";
import type { CheckedFile, Repo } from "@skillpress/rules/repo";
import type { Fault } from "./audit-rule.ts";
import type { Text } from "./language.ts";

const OWN_FOLDER = /^(?:\.\/)?(references?|scripts|assets)\/.*\.[a-z]\w{0,8}$/i;

const finderOf = oncePerObject((corpus: Repo["corpus"]) => new PathFinder(corpus));
const filesBySkill = oncePerObject((corpus: Repo["corpus"]) =>
  groupBy(corpus.paths(), (path) => corpus.place(path).skill),
);

/** A file's links, and its backticked paths into the skill's own folders, that lead nowhere. Each target once. */
export function brokenPointers(file: CheckedFile, repo: Repo): Fault[] {
  const paths = finderOf(repo.corpus);
  const broken = file.citations.flatMap((citation) => {
    const words = isPointer(citation, file, paths) ? judge(citation, file, repo, paths) : undefined;
    return words ? { ...words, at: { line: citation.line, column: citation.column }, file: file.path } : [];
  });
  return uniqueBy(broken, ({ message }) => message.en);
}

function isPointer(citation: Citation, file: CheckedFile, paths: PathFinder): boolean {
  const { path } = splitTarget(citation.target);
  if (citation.type === "link") return path === "" || wasMeantAsFile(citation, path, file.path, paths);
  if (citation.type !== "path" || !OWN_FOLDER.test(path) || isGivenAsExample(citation, file.lines)) return false;
  // Judged as a link would be, so that a command's script counts, and a folder that is missing altogether.
  return wasMeantAsFile({ ...citation, type: "link", doubtful: undefined }, path, file.path, paths);
}

function judge(citation: Citation, file: CheckedFile, repo: Repo, paths: PathFinder): Omit<Fault, "at"> | undefined {
  const { path: written, anchor } = splitTarget(citation.target);
  const found = written === "" ? { path: file.path } : paths.find(file.path, written);
  const folder = folderOf(file.path);
  const relative = (path: string): string => posix.relative(`/${folder}`, `/${path}`);
  if (!found) {
    // What lies outside the root has not been read.
    if (posix.join(folder, written).startsWith("../")) return undefined;
    const namesakes = paths.namesakes(written);
    const own = namesakes.some((path) => repo.corpus.place(path).skill === file.place.skill);
    if (!own && citation.type === "path" && namesakes.some((path) => path.endsWith(`/${written}`))) return undefined;
    // The same guess as `check` makes for this line.
    const { hint } = missingFile(written, file.path, paths, filesBySkill(repo.corpus).get(file.place.skill) ?? []);
    const guess = hint?.match(/"(.*)"/)?.[1];
    return {
      message: { en: `There is no file at "${written}".`, zh: `“${written}”指向的文件不存在。` },
      hint: guess ? meant(guess) : { en: "Add the file, or remove the pointer.", zh: "补上该文件，或删去这处引用。" },
    };
  }
  if (found.wrongCase) {
    return {
      message: {
        en: `"${written}" differs in case from the file, so it breaks on Linux.`,
        zh: `“${written}”与文件名的大小写不一致，在 Linux 上会失效。`,
      },
      hint: meant(relative(found.path)),
    };
  }
  const anchors = repo.files.get(found.path)?.anchors;
  if (!anchor || !anchors || lookUpAnchor(anchors, anchor) || !wasMeantAsAnchor(citation, anchor)) return undefined;
  const similar = nearest(anchor, shortlist(anchor, anchors));
  return {
    message: {
      en: `There is no heading "#${anchor}" in ${relative(found.path)}.`,
      zh: `${relative(found.path)} 中没有标题“#${anchor}”。`,
    },
    hint: similar
      ? meant(`#${similar}`)
      : { en: "Add the section, or remove the link.", zh: "补上该章节，或删去这个链接。" },
  };
}

function meant(target: string): Text {
  return { en: `Did you mean "${target}"?`, zh: `是否应为“${target}”？` };
}
