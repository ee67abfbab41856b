import { slugify } from "@skillpress/model/ids";
import { kindFields } from "@skillpress/model/kinds";
import type { Block } from "./block.ts";
import type { Declaration } from "./unit.ts";

/** Adds the kind's fields that are written as sections of the body, such as `## Solution`. */
export function addBodyFields(declared: Declaration, blocks: readonly Block[]): void {
  if (!declared.kind) return;
  const missing = new Set(kindFields(declared.kind));
  for (const { name } of declared.fields) missing.delete(name);
  blocks.forEach((heading, index) => {
    if (heading.type !== "heading" || !missing.has(slugify(heading.prose))) return;
    const below = blocks.slice(index + 1);
    const end = below.findIndex((block) => block.type === "heading" && block.depth <= heading.depth);
    const content = end < 0 ? below : below.slice(0, end);
    if (content.length === 0) return;

    const name = slugify(heading.prose);
    const items = content.length === 1 && content[0]?.type === "list" ? content[0].items : undefined;
    const value =
      items?.some(({ hasMore }) => hasMore) === false
        ? items.map(({ prose }) => prose)
        : content.map(({ source }) => source).join("\n\n");
    declared.fields.push({ name, value, inBody: true });
    missing.delete(name);
    if (name !== "members") return;
    for (const { prose, source, lines } of items ?? []) {
      const text = /\]\(([^\s)]+)\)/.exec(source)?.[1] ?? prose.replaceAll("`", "").split(" ")[0];
      if (text) declared.edges.push({ type: "includes", text, line: lines[0], column: 1 });
    }
  });
}
