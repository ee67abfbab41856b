import { decodeText } from "@skillpress/model/decode";
import { digestOf } from "../../digest.ts";
import { collectedBy } from "../../link/graph.ts";
import { type AtomNode, ownNode } from "../../link/node.ts";
import { type Candidates, findCandidates } from "../../mentions/candidates.ts";
import { findMentions, type Mention } from "../../mentions/find.ts";
import { Names } from "../../mentions/names.ts";
import { edgesFor, skillOf } from "../../mentions/to-edges.ts";
import type { BuiltInPass, Recall } from "../built-in-pass.ts";

/** Where a text names another skill, agent or command, its wording says whether that is needed, an alternative or related. */
export const mentions: BuiltInPass = {
  name: "mentions",
  collect: ({ lines }, [own]) => own && findCandidates(lines.text, own.name, own.declared.description),
  *infer(graph, recall) {
    const names = new Names(graph.files, graph.symbols.packName);
    const collected = collectedBy<Candidates>(graph, mentions.name);
    const isProduct = (name: string): boolean =>
      names.nodes(name).some(({ file }) => collected.get(file.unit.path)?.isProduct);
    for (const file of graph.files) {
      const self = skillOf(ownNode(file), graph);
      const isOther = (node: AtomNode | undefined): node is AtomNode => node !== undefined && node !== self;
      const words = collected.get(file.unit.path)?.words.split(" ") ?? [];
      const used = words.filter((word) => names.has(word) && names.nodes(word).some(isOther));
      const bytes = used.length > 0 ? graph.corpus.read(file.unit.path) : undefined;
      for (const mention of bytes ? mentionsIn(bytes, used, used.filter(isProduct), recall) : []) {
        const target = names.resolve(mention.name, mention, file);
        if (isOther(target)) yield* edgesFor(mention, file, target, graph);
      }
    }
  },
};

function mentionsIn(bytes: Uint8Array, names: string[], products: string[], recall: Recall): Mention[] {
  return recall(`mentions ${digestOf(bytes)} ${names} ${products}`, () =>
    findMentions(decodeText(bytes).text, names, (name) => products.includes(name)),
  );
}
