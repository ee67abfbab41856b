import { posix } from "node:path";
import { below, isWithin } from "@skillpress/model/folder-paths";
import { HOSTS, hostsWith, INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { outsideFences } from "@skillpress/model/markdown/fences";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { type Fact, fact } from "./fact.ts";
import { languageOf } from "./languages.ts";
import { quote } from "./quote.ts";
import type { Repo } from "./repo.ts";
import { largestFirst } from "./sources.ts";

const MAX_CHILDREN = 12;
const MAX_PURPOSE = 360;
const AGENT_GUIDES = [
  ...INSTRUCTION_FILES,
  "AGENTS.reference.md",
  ...hostsWith("rootInstructions").map((name) => HOSTS[name].rootInstructions),
];
const GUIDES = [
  /^readme(?:\.(?:md|rst|txt|adoc))?$/i,
  /^(?:docs?\/|\.github\/)?(?:contributing|architecture|develop(?:ers|ment|ing)|hacking|testing|style(?:[-_]?guide)?)\.(?:md|rst|adoc)$/i,
  /^(?:\.github\/)?(?:CODEOWNERS|pull_request_template\.md|SECURITY\.md)$|^\.env\.(?:example|sample)$/i,
];

/** The map of a folder: what it is for, its parts, its guides, and what in it is not the project's own. */
export function layoutFacts(repo: Repo, scope: string): Fact[] {
  const files = [...repo.files].filter((path) => isWithin(scope, path));
  const folders = partsOf(scope, files).map(([start, inside]) => {
    const path = sharedFolder(start, inside);
    const children = partsOf(path, inside).map(([child]) => posix.basename(child));
    const mostly = largestFirst(
      inside.flatMap((file) => languageOf(file) ?? []),
      (language) => language,
    )[0]?.[0];
    return {
      path,
      files: inside.length,
      mostly,
      ...(children.length > 0 && { folders: children.slice(0, MAX_CHILDREN) }),
      ...(children.length > MAX_CHILDREN && { more: children.length - MAX_CHILDREN }),
    };
  });
  const guides = [
    ...files.filter((path) => AGENT_GUIDES.includes(below(scope, path))),
    ...GUIDES.flatMap((names) => files.filter((path) => names.test(below(scope, path)))),
  ];
  const readme = guides.find((path) => /(?:^|\/)readme[^/]*$/i.test(path));
  const purpose = firstParagraph(repo.text(readme));
  const foreign = repo.foreign.filter(({ path }) => isWithin(scope, path));
  return [
    ...(readme && purpose ? [fact("purpose", scope, "inferred", quote(purpose, MAX_PURPOSE), [readme])] : []),
    fact("layout", scope, "verified", folders, [scope]),
    fact(
      "layout.excluded",
      scope,
      "strong",
      foreign,
      foreign.slice(0, 1).map(({ path }) => path),
    ),
    fact("guides", scope, "verified", guides, guides.slice(0, 1)),
  ];
}

function partsOf(folder: string, files: string[]): [string, string[]][] {
  const nested = files.filter((path) => below(folder, path).includes("/"));
  return largestFirst(nested, (path) => posix.join(folder, below(folder, path).split("/", 1)[0] ?? ""));
}

/** Goes down through folders that hold only one other, as Java's do. */
function sharedFolder(start: string, files: string[]): string {
  let folder = posix.dirname(files[0] ?? start);
  for (const path of files) while (!isWithin(folder, path)) folder = posix.dirname(folder);
  return folder;
}

/** The first prose of a README, past its title, badges and HTML. */
function firstParagraph(readme: string): string | undefined {
  const body = readme.slice(cutFrontmatter(readme)?.end ?? 0, 6000).replace(/^---[ \t]*\n/, "");
  // In reStructuredText, tildes underline a title.
  const text = body.replace(/^\w.*\n~{4,}$/gm, "");
  return outsideFences(text)
    .map(([start, end]) => text.slice(start, end))
    .join("")
    .replace(/<!--[\s\S]*?-->|^#.*|^.+\n[=~*-]{3,}$/gm, "")
    .split(/\n\s*\n/)
    .map((block) => block.trim().replace(/^> ?/gm, ""))
    .filter((block) => !/^(?:[<|!]|\[!|\.\. |[-*] |:)/.test(block) && !/\) *[|·•] |[|·•] *\[/.test(block))
    .map((block) => block.replace(/\[([^\][]*)\]\([^)]*\)/g, "$1").replaceAll("**", ""))
    .find((block) => Buffer.byteLength(block) >= 25);
}
