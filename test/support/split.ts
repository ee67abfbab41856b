import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import type { Nodes, Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";

/** A skill's files, by path from its folder. */
type Tree = Record<string, string>;

const remark = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).freeze();
const parsed = new Map<string, Root>();

function parse(text: string): Root {
  if (!parsed.has(text)) parsed.set(text, remark.parse(text));
  return parsed.get(text) as Root;
}

function descendants(node: Nodes): Nodes[] {
  return [node, ...("children" in node ? node.children.flatMap(descendants) : [])];
}

function textOf(node: Nodes): string {
  return descendants(node)
    .map((inner) => (inner.type === "text" || inner.type === "inlineCode" ? inner.value : ""))
    .join("");
}

/** What a destination leads to, in terms that a move does not change: a heading's source, or a file. */
function resolve(tree: Tree, from: string, url: string): string {
  if (/^(?:[a-z]+:|\/)/i.test(url)) return url;
  const [written = "", anchor] = decodeURI(url).split("#");
  const path = written === "" ? from : posix.join(posix.dirname(from), written).replace(/\/$/, "");
  if (!Object.keys(tree).some((file) => file === path || file.startsWith(`${path}/`))) return "nowhere in the skill";
  if (!anchor || tree[path] === undefined) return path;
  const text = tree[path];
  const slugger = new GithubSlugger();
  const heading = descendants(parse(text)).find(
    (node) => node.type === "heading" && slugger.slug(textOf(node)) === anchor,
  );
  if (heading) return text.slice(heading.position?.start.offset, heading.position?.end.offset);
  return text.includes(`\n[ref: #${anchor}]`) || text.includes(` id="${anchor}"`) ? `#${anchor}` : "no such anchor";
}

/** Each block's source without destinations, followed by where its links and footnotes lead. */
function blocksOf(tree: Tree, path: string): string[] {
  const text = tree[path] as string;
  const root = parse(text);
  const definitions = descendants(root).filter(
    (node) => node.type === "definition" || node.type === "footnoteDefinition",
  );
  const meaningOf = (node: Nodes, inFootnote: boolean): string[] => {
    if ("url" in node) return [resolve(tree, path, node.url)];
    if (!node.type.endsWith("Reference") || !("identifier" in node)) return [];
    const type = node.type === "footnoteReference" ? "footnoteDefinition" : "definition";
    const found = definitions.find((other) => other.type === type && other.identifier === node.identifier) as Nodes;
    return [
      textOf(found),
      ...(inFootnote ? [] : descendants(found).flatMap((inner) => meaningOf(inner, type !== "definition"))),
    ];
  };
  return root.children.map((block) => {
    const nodes = descendants(block);
    let source = text.slice(block.position?.start.offset, block.position?.end.offset).trimEnd();
    const endOf = (node: Nodes): number => (node.position?.end.offset ?? 0) - (block.position?.start.offset ?? 0);
    for (const link of nodes.filter((node) => "url" in node).sort((a, b) => endOf(b) - endOf(a))) {
      const start = source.slice(0, endOf(link)).lastIndexOf(link.url);
      if (start >= 0) source = source.slice(0, start) + source.slice(start + link.url.length);
    }
    return JSON.stringify([source, ...nodes.flatMap((node) => meaningOf(node, false))]);
  });
}

/** By remark alone: the blocks that a split lost or changed, or whose links now lead somewhere else. */
export function damagedBlocks(before: Tree, after: Tree): string[] {
  const changed = Object.keys(after).filter(
    (path) => path.endsWith(".md") && (before[path] !== after[path] || after[path]?.includes("SKILL.md#")),
  );
  const surviving = changed.flatMap((path) => blocksOf(after, path));
  const expected = changed.filter((path) => path in before).flatMap((path) => blocksOf(before, path));
  return expected.filter((block) => {
    const index = surviving.indexOf(block);
    if (index >= 0) surviving.splice(index, 1);
    return index < 0;
  });
}
