import { decodeText } from "@skillpress/model/decode";
import { collectedBy, type Graph } from "../../link/graph.ts";
import { type AtomNode, type LinkedFile, ownNode } from "../../link/node.ts";
import { type Candidates, findCandidates } from "../../mentions/candidates.ts";
import { findMentions, type Mention } from "../../mentions/find.ts";
import { Names } from "../../mentions/names.ts";
import { edgesFor, skillOf } from "../../mentions/to-edges.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** Where a text names another skill, agent or command, its wording says whether that is needed, an alternative or related. */
export const mentions: BuiltInPass = {
  name: "mentions",
  collect: ({ lines }, [own]) => own && findCandidates(lines.text, own.name, own.declared.description),
  *infer(graph) {
    const names = new Names(graph.files, graph.symbols.packName);
    const collected = collectedBy<Candidates>(graph, mentions.name);
    const isProduct = (name: string): boolean =>
      names.nodes(name).some(({ file }) => collected.get(file.unit.path)?.isProduct);
    for (const file of graph.files) {
      const self = skillOf(ownNode(file), graph);
      const isOther = (node: AtomNode | undefined): node is AtomNode => node !== undefined && node !== self;
      const words = collected.get(file.unit.path)?.words.split(" ") ?? [];
      const used = words.filter((word) => names.has(word) && names.nodes(word).some(isOther));
      for (const mention of used.length > 0 ? mentionsIn(file, used, used.filter(isProduct), graph) : []) {
        const target = names.resolve(mention.name, mention, file);
        if (isOther(target)) yield* edgesFor(mention, file, target, graph);
      }
    }
  },
};

function mentionsIn({ unit }: LinkedFile, names: string[], products: string[], { corpus, memos }: Graph): Mention[] {
  const foundBefore = memos.of<object, { key: string; found: Mention[] }>(mentionsIn);
  const key = `${names} ${products}`;
  const before = foundBefore.get(unit);
  if (before?.key === key) return before.found;
  const { text } = decodeText(corpus.read(unit.path) ?? new Uint8Array());
  return foundBefore.set(unit, { key, found: findMentions(text, names, (name) => products.includes(name)) }).found;
}
