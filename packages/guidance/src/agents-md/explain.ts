import { childPath, folderOf } from "@skillpress/compiler/repo";
import { sum, uniqueBy } from "@skillpress/model/collections";
import { countTokens } from "@skillpress/model/tokens";
import { GUIDE_FILE } from "./contract.ts";
import { type Directive, directivesOf, echoesOf } from "./directives.ts";
import { isInFreeRegion } from "./guide.ts";
import { pathFromRoot, type Workspace } from "./workspace.ts";

interface Place {
  file: string;
  line: number;
}

export interface ExplainedRule {
  text: string;
  section: string;
  /** The outermost file that states it. */
  owner: string;
  line: number;
  /** The maintainers write unmanaged files and Free Regions. */
  author: "model" | "maintainers";
  repeated_in: Place[];
  conflicts_with: Place[];
}

export interface Explanation {
  path: string;
  exists: boolean;
  /** Outermost first, as an agent reads them. */
  files: { file: string; scope: string; parent: string | null; managed: boolean; tokens: number; reference?: string }[];
  rules: ExplainedRule[];
  total_tokens: number;
}

/** Which files and rules apply to a path, which need not exist yet. */
export function explain({ root, project }: Workspace, typed = "."): Explanation {
  const path = pathFromRoot(root, typed);
  const guides = project.guidesAbove(childPath(path, GUIDE_FILE)).reverse();
  const rules = new Map<Directive, ExplainedRule>();
  const placeOf = ({ file, at }: Directive): Place => ({ file, line: at.line });
  for (const guide of guides) {
    for (const directive of directivesOf(guide)) {
      const { text, section, file, at } = directive;
      const author = guide.isManaged && !isInFreeRegion(guide, at.line) ? "model" : "maintainers";
      rules.set(directive, { text, section, owner: file, line: at.line, author, repeated_in: [], conflicts_with: [] });
    }
    for (const { own, inherited } of echoesOf(guide, project)) {
      if (own.forbids === inherited.forbids) {
        rules.get(inherited)?.repeated_in.push(placeOf(own));
        rules.delete(own);
      } else {
        rules.get(inherited)?.conflicts_with.push(placeOf(own));
        rules.get(own)?.conflicts_with.push(placeOf(inherited));
      }
    }
  }
  const files = guides.map((guide, index) => ({
    file: guide.path,
    scope: guide.folder || ".",
    parent: index > 0 ? folderOf(guides[index - 1]?.path ?? "") || "." : null,
    managed: guide.isManaged,
    tokens: countTokens(guide.lines.text),
    reference: project.referenceOf(guide)?.path,
  }));
  return {
    path: path || ".",
    exists: project.corpus.exists(path),
    files,
    rules: wholeItems(rules),
    total_tokens: sum(files, ({ tokens }) => tokens),
  };
}

/** Sentences are compared one by one, but a list item is one rule. */
function wholeItems(sentences: ReadonlyMap<Directive, ExplainedRule>): ExplainedRule[] {
  const rules: ExplainedRule[] = [];
  const joined = (...places: Place[]): Place[] => uniqueBy(places, ({ file, line }) => `${line} ${file}`);
  for (const [{ continues }, rule] of sentences) {
    const last = rules.at(-1);
    if (continues && last?.owner === rule.owner && last.line === rule.line) {
      last.text += /[。！？]$/.test(last.text) ? rule.text : ` ${rule.text}`;
      last.repeated_in = joined(...last.repeated_in, ...rule.repeated_in);
      last.conflicts_with = joined(...last.conflicts_with, ...rule.conflicts_with);
    } else rules.push(rule);
  }
  return rules;
}
