import { findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { Lines } from "@skillpress/model/markdown/lines";

const MARKDOWN = /\.(?:md|mdx|markdown)$/i;
const DECLARATIONS = /\.prime$|(?:^|\/)(?:(?:package|plugin|marketplace)\.json|(?:skillpress|pack)\.ya?ml)$/;
const VERSION = /(?:^|(?<=[{,]))[ \t]*["']?version["']?[ \t]*:[ \t]*["']?v?\d[\w.+-]*["']?,?\n?/gm;

export function mayHoldVersion(path: string): boolean {
  return MARKDOWN.test(path) || DECLARATIONS.test(path);
}

/** A file without the versions that it declares. In Markdown only the frontmatter declares any. */
export function withoutVersions(path: string, original: string): string {
  const text = original.replace(/\r\n?/g, "\n");
  if (!MARKDOWN.test(path)) return text.replace(VERSION, "");
  const lines = new Lines(text);
  const found = findFrontmatter(lines, false);
  const end = typeof found === "object" ? lines.offset(found.close) : 0;
  return text.slice(0, end).replace(VERSION, "") + text.slice(end);
}
