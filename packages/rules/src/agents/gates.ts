import { headingExtents, type ParsedFile, renderedText, type YamlValue } from "@skillpress/compiler/markdown";
import { toolEntries, toolName } from "./tool-entries.ts";

/** The text under `## Skills`, subsections included, and the heading's line. */
export function skillsSection({ headings, lines }: ParsedFile): { line: number; text: string } | undefined {
  const own = headings.filter(
    ({ node }) => node.position?.start.column === 1 || /^ *#/.test(lines.at(node.position?.start.line ?? 1)),
  );
  const extents = headingExtents(own, lines.count).filter((_, index) => {
    const node = own[index]?.node;
    return node?.depth === 2 && renderedText(node).trim().toLowerCase() === "skills";
  });
  const line = extents[0]?.[0];
  return line === undefined
    ? undefined
    : { line, text: extents.map(([first, last]) => lines.slice([first + 1, last])).join("\n") };
}

/** The whole names in a text: `api-design` is one, and holds no `api`. */
function namesIn(text: string): Set<string> {
  const words = text.normalize("NFC").match(/[\w-]+/g) ?? [];
  return new Set(words.map((word) => word.replace(/^_+|_+$/g, "")));
}

type PreloadVerdict = { fault: "undeclared" } | { fault: "unmentioned"; names: string[] } | undefined;

/** One direction only: the section may name skills that are not preloaded. */
export function judgePreload(section: string | undefined, skills: YamlValue | undefined): PreloadVerdict {
  if (section === undefined) return undefined;
  const declared = Array.isArray(skills)
    ? skills.filter((name) => typeof name === "string").filter((name) => name.trim())
    : [];
  if (declared.length === 0) return { fault: "undeclared" };
  const mentioned = namesIn(section);
  const isMentioned = (name: string): boolean =>
    /^[\w-]+$/.test(name) ? mentioned.has(name) : section.normalize("NFC").includes(name.normalize("NFC"));
  // A link to `plugin:name` has only the name in it.
  const names = declared.filter((name) => !isMentioned(name.slice(name.lastIndexOf(":") + 1)));
  return names.length > 0 ? { fault: "unmentioned", names } : undefined;
}

/** The tools for which an agent lacks `memory: project`; none if it passes. An agent that cannot write is not judged. */
export function judgeMemory(tools: YamlValue | undefined, memory: YamlValue | undefined): string[] {
  if (memory === "project") return [];
  const names = new Set(toolEntries(tools).map(toolName));
  return ["Edit", "Write"].filter((name) => names.has(name));
}
