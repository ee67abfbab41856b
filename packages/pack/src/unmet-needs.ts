import type { Graph } from "@skillpress/compiler/compile";
import { findMentions } from "@skillpress/compiler/mentions";
import { uniqueBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { leftOutNames } from "@skillpress/rules/names/left-out";
import { isConditionalOnInstall } from "@skillpress/rules/names/optional";
import type { Dist } from "./read-dist.ts";
import type { PackedSkill } from "./skill-files.ts";

interface Need {
  file: string;
  line: number;
  /** Absent where it is declared. */
  sentence?: string | undefined;
  what: string;
  fate: string;
  hint: string;
}

/** Notes on what a skill requires and the release, or a part of it, leaves out. Most rest on a reading of prose. */
export function unmetNeeds(dist: Dist, skills: readonly PackedSkill[], repo: Graph | undefined): Diagnostic[] {
  const needs = [...notShipped(dist, skills), ...(repo ? notBuilt(dist, repo) : [])];
  const firm = needs.filter(({ sentence = "" }) => !isConditionalOnInstall(sentence));
  return uniqueBy(firm, ({ file, what }) => `${file} ${what}`).map(({ file, line, sentence, what, fate, hint }) => {
    const message = `This requires ${what}, which ${fate}${sentence ? `: "${sentence}"` : "."}`;
    return diagnostic("note", { file, line, column: 1 }, { rule: "graph/missing-skill", message, hint });
  });
}

function* notShipped({ manifest: { atoms } }: Dist, skills: readonly PackedSkill[]): Generator<Need> {
  const byId = new Map(atoms.map((atom) => [atom.id, atom]));
  const listed = new Set(skills.filter(({ discovery }) => discovery).map(({ name }) => name));
  const dropped = new Set(skills.filter(({ name }) => !listed.has(name)).map(({ id }) => id));
  for (const { id, edges, source } of atoms.filter(({ role }) => role === "skill")) {
    for (const { type, target, evidence } of edges) {
      const needed = type === "requires" ? byId.get(target) : undefined;
      if (!needed) continue;
      const { file, line } = evidence ?? { file: source.path, line: 1 };
      const need = { file, line, sentence: evidence?.text, what: `the ${needed.role} "${needed.name}"` };
      if (needed.role === "agent" || needed.role === "command") {
        const hint = "Zips and the site hold only skills. Say what to do without it, or have users install the plugin.";
        yield { ...need, fate: "is in the tarball, but not in the skill's zip or on the site", hint };
      } else if (dropped.has(target) && !dropped.has(id)) {
        yield {
          ...need,
          fate: "is left out of the discovery site",
          hint: `Mend the warning on ${needed.source.path}.`,
        };
      }
    }
  }
}

/** A build has no edge to what it left out, so the texts are read again for those names. */
function* notBuilt({ manifest: { atoms, files }, sources }: Dist, repo: Graph): Generator<Need> {
  const reasons = leftOutNames(repo.corpus);
  for (const { name } of atoms.filter(({ role }) => role !== "section" && role !== "document")) reasons.delete(name);
  const need = (name: string, file: string, line: number, sentence?: string): Need => {
    const fate = `is left out of the release (${reasons.get(name)})`;
    return { file, line, sentence, what: `"${name}"`, fate, hint: "Put it in the build, or stop requiring it." };
  };
  for (const { path } of reasons.size > 0 ? files : []) {
    const declared = repo.symbols.byPath.get(path)?.unit.atoms.flatMap(({ declared }) => declared.edges) ?? [];
    for (const { type, text, line } of declared)
      if (type === "requires" && reasons.has(text)) yield need(text, path, line);
    const { text } = decodeText(sources.get(path)?.content ?? new Uint8Array());
    for (const { name, type, line, sentence } of findMentions(text, [...reasons.keys()], () => false)) {
      if (type === "requires") yield need(name, path, line, sentence);
    }
  }
}
