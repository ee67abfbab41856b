import type { Block, ListItem } from "@skillpress/compiler/markdown";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import type { SectionName } from "./contract.ts";
import { startOf } from "./document.ts";
import type { Guide } from "./guide.ts";
import type { Project } from "./project.ts";

/** One instruction of an AGENTS.md: a sentence. */
export interface Directive {
  file: string;
  at: Position;
  section: string;
  text: string;
  /** Whether it is a later sentence of a list item. */
  continues: boolean;
  /** Its words, without those that only say whether to do it. */
  subject: string;
  forbids: boolean;
}

const DESCRIPTIVE = new Set<SectionName | undefined>(["Scope", "Mission and repository map", "Further context"]);
const NEGATION =
  /\b(?:(?:do|does|must|should|shall|may) not|dont|doesnt|mustnt|shouldnt|never|avoid|^no)\b|不要|禁止|不得|切勿|请勿/g;
const EMPHASIS = /\b(?:always|must|should|shall|please|ever|you|the|an?|^do)\b|必须|务必|始终|总是|请/g;

export const directivesOf = oncePerObject(collect);

function collect({ path, blocks, sections }: Guide): Directive[] {
  const starts = new Map<Block, Guide["sections"][number]>(sections.map((section) => [section.heading, section]));
  let section: Guide["sections"][number] | undefined;
  return blocks.flatMap((block) => {
    section = starts.get(block) ?? section;
    if (DESCRIPTIVE.has(section?.name)) return [];
    const [title, isDont] = [section?.name ?? section?.heading.prose ?? "", section?.name === "Don'ts"];
    return statementsIn(block).flatMap(({ prose, ...slice }) =>
      splitSentences(prose)
        // A sentence that ends in a colon only leads in to what follows.
        .filter((text) => /\p{L}/u.test(text) && !/[:：]$/.test(text))
        .map((text, index) => ({
          file: path,
          at: startOf(slice),
          section: title,
          text,
          continues: block.type === "list" && index > 0,
          ...read(text, isDont && index === 0),
        })),
    );
  });
}

function statementsIn(block: Block): Pick<ListItem, "prose" | "lines">[] {
  if (block.type === "paragraph") return [block];
  const items = block.type === "list" ? [...block.items] : [];
  for (const item of items) for (const inner of item.items) items.push(inner);
  return items.sort((a, b) => a.lines[0] - b.lines[0]);
}

function read(text: string, isDont: boolean): Pick<Directive, "subject" | "forbids"> {
  const words = text.normalize("NFKC").toLowerCase().replace(/['’ʼ]/g, "");
  const positive = words.replace(NEGATION, " ");
  const subject = (positive.replace(EMPHASIS, " ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ");
  return { subject, forbids: isDont || positive !== words };
}

const bySubject = oncePerObject((guide: Guide) => groupBy(directivesOf(guide), ({ subject }) => subject));

/** Each directive that an ancestor speaks of too, with that of the outermost, which owns it. */
export function* echoesOf(guide: Guide, project: Project): Generator<{ own: Directive; inherited: Directive }> {
  const above = project.guidesAbove(guide.folder).reverse();
  for (const own of above.length > 0 ? directivesOf(guide) : []) {
    // One word is a label, not a rule.
    if (!/ |\p{sc=Han}{4}/u.test(own.subject)) continue;
    const inherited = above.flatMap((ancestor) => bySubject(ancestor).get(own.subject)?.[0] ?? []);
    const sides = [true, false].flatMap((forbids) => inherited.find((one) => one.forbids === forbids) ?? []);
    for (const side of sides) yield { own, inherited: side };
  }
}
