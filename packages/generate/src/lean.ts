import type { Analysis } from "@skillpress/compiler/compile";
import { PathFinder, splitTarget } from "@skillpress/compiler/links";
import { availableParser, createProcessor, type MarkdownProcessor, TREE_READERS } from "@skillpress/compiler/markdown";
import type { Artifacts } from "@skillpress/compiler/output";
import { planLean } from "@skillpress/guidance/lean/plan-lean";
import { readDocument } from "@skillpress/guidance/split/document";
import { REFERENCES } from "@skillpress/guidance/split/file-names";
import { surroundingsAmong } from "@skillpress/guidance/split/surroundings";
import { decodeText } from "@skillpress/model/decode";
import { countTokens } from "@skillpress/model/tokens";

export interface LeanSaving {
  skill: string;
  /** Of SKILL.md, which is what a host loads on activation. */
  tokens_before: number;
  tokens_after: number;
}

export interface LeanOptions {
  /** The anchors of SKILL.md that files outside the skill link to. They stay where they are. */
  linkedAnchors?: readonly string[];
}

/** A skill of no more tokens than this ships as it is. */
export const LONG_SKILL_TOKENS = 3000;
/** A smaller saving is not worth the trips to other files. */
const LEAST_SHARE_SAVED = 0.1;

let processor: MarkdownProcessor | undefined;

/** One skill's files, by path below its folder, before any host's translation. `files` itself is not changed. */
export async function leanSkill(
  files: Artifacts,
  { linkedAnchors = [] }: LeanOptions = {},
): Promise<{ files: Artifacts; saving?: LeanSaving }> {
  const contents = new Map(
    [...files].map(([path, { content }]) => [path, typeof content === "string" ? Buffer.from(content) : content]),
  );
  const path = files.has("SKILL.md") ? "SKILL.md" : [...files.keys()].find((name) => /^skill\.md$/i.test(name));
  const bytes = contents.get(path ?? "");
  const before = bytes ? tokensIn(bytes) : 0;
  if (!path || !bytes || before <= LONG_SKILL_TOKENS || files.has(REFERENCES)) return { files };

  processor ??= await createProcessor(await availableParser("native"), TREE_READERS);
  const skill = await readDocument(processor, path, bytes, true);
  // The compiler has reported why it cannot be read.
  if (!("tree" in skill)) return { files };
  const changed = planLean(skill, await surroundingsAmong(processor, contents, skill, linkedAnchors));
  const after = tokensIn(changed.get(path) ?? bytes);
  if (after > (1 - LEAST_SHARE_SAVED) * before) return { files };

  const lean = new Map(files);
  for (const [at, content] of changed)
    lean.set(at, { content, ...(files.get(at)?.executable && { executable: true }) });
  const { name } = skill.frontmatter?.data ?? {};
  return {
    files: lean,
    saving: { skill: typeof name === "string" ? name : "", tokens_before: before, tokens_after: after },
  };
}

function tokensIn(bytes: Uint8Array): number {
  return countTokens(decodeText(bytes).text);
}

/** The anchors of a SKILL.md that files outside its skill link to. */
export function anchorsLinkedTo(skill: string, { graph, corpus }: Analysis): string[] {
  const finder = new PathFinder(corpus);
  return graph.files.flatMap(({ unit, place }) =>
    (place.skill === skill ? [] : unit.citations).flatMap(({ target }) => {
      if (!/skill\.md#/i.test(target)) return [];
      const { path, anchor } = splitTarget(target);
      return anchor && finder.find(unit.path, path)?.path === skill ? anchor : [];
    }),
  );
}
