import { ancestors, type Corpus, childPath, pathBelow } from "@skillpress/compiler/repo";
import { once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { linguistMarks } from "@skillpress/model/git-attributes";

const FRONTMATTER = /^\s*---[ \t]*\r?\n.*?\n---/s;
const YAML_COMMENT = /^[ \t]*#.*/gm;
const JSON_COMMENT = /^[ \t{]*"(?:\/\/|[_$]\w+)"\s*:\s*".*/gm;
/** The comments, quotes and titles that a file opens with. */
const OPENING = /\s*(?:(<!--[\s\S]*?-->|(?:>.*\r?\n?)+|\/\/.*)|# .*)/gy;

const SAYS_GENERATED = [
  /@generated\b/,
  /^\W{0,20}(?:\w+"\W+)?(?:auto-?|automatically )generated (?:by|from|file)\b/im,
  /\bthis (?:file|skill|document) (?:is|was|has been) (?:auto-?|automatically )?generated\b/i,
  /^(?=.*generated\b).*\b(?:do not|don['’]t|never) (?:hand-)?(?:edit|modify)/is,
];

/** Tells which files say that a tool writes them, by a notice at their top or in a `.gitattributes`. */
export function generatedMarks(corpus: Corpus): (path: string) => boolean {
  const textOf = (path: string): string => decodeText(corpus.readAsWritten(path) ?? new Uint8Array()).text;
  const attributes = once((folder: string) => linguistMarks(textOf(childPath(folder, ".gitattributes"))));
  // A template holds the notice for the file that it makes.
  const templates = new Set(corpus.templates.values());
  return once((path: string) => {
    if (templates.has(path)) return false;
    const real = corpus.realPath(path);
    const isListed = [...ancestors(real)].some((folder) => attributes(folder)(pathBelow(folder, real)) === "generated");
    return isListed || hasGeneratedNotice(path, textOf(path));
  });
}

function hasGeneratedNotice(path: string, text: string): boolean {
  const frontmatter = FRONTMATTER.exec(text)?.[0] ?? "";
  const notices = [
    frontmatter.match(YAML_COMMENT)?.join("\n") ?? "",
    ...Array.from(text.slice(frontmatter.length).matchAll(OPENING), ([, notice = ""]) => notice),
    ...((path.endsWith(".json") && text.match(JSON_COMMENT)) || []),
  ];
  return notices.some((notice) => SAYS_GENERATED.some((wording) => wording.test(notice)));
}
