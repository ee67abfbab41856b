import { oneLine } from "@skillpress/model/text";
import type { LinkedFile } from "../../link/node.ts";
import type { Block } from "../../lower/block.ts";
import type { ParsedFile } from "../../lower/parsed-file.ts";
import { partOf, textOf } from "../../lower/values.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** In characters: about as long as a subject that an author writes. */
const MAX_OUTLINE = 400;

/** Each file's line in the subject map. */
export const subjects: BuiltInPass = {
  name: "subjects",
  collect: (file, [own]) => own && fileSubject(file, own.name, own.projections.description),
};

/** The author's `subject`, or else the title and the outline. The description stands in where there is no outline. */
function fileSubject({ header, blocks }: ParsedFile, name: string, description: string): string {
  const written = oneLine(textOf(partOf(header, "subject").value) ?? "");
  if (written) return written;

  const headings = blocks.filter((block) => block.type === "heading");
  const hasTitle = headings[0] && (headings[0].depth === 1 || headings[0].prose === name);
  const title = oneLine((hasTitle && headings.shift()?.prose) || name);
  // Higher headings get the room first, and all keep their order.
  const chosen = new Set<string>();
  const isChosen = new Set<Block>();
  let room = MAX_OUTLINE;
  for (const heading of headings.toSorted((a, b) => a.depth - b.depth)) {
    const { prose } = heading;
    if (!prose || prose.length > room || chosen.has(prose)) continue;
    chosen.add(prose);
    isChosen.add(heading);
    room -= prose.length + ", ".length;
  }
  const outline = headings.filter((heading) => isChosen.has(heading)).map(({ prose }) => prose);
  const detail = outline.join(", ") || description;
  return detail && detail !== title ? `${title}; ${detail}` : title;
}

/** By path. Nothing is collected from a `.prime` file, which is about its atoms. */
export function subjectsOf(files: readonly LinkedFile[]): Map<string, string> {
  return new Map(
    files.map(({ unit: { path, collected, atoms } }) => [
      path,
      (collected[subjects.name] as string | undefined) ?? atoms.map(({ name }) => name).join("; "),
    ]),
  );
}
