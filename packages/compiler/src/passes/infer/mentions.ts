import { once, oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { digestOf } from "../../digest.ts";
import { type AtomNode, type LinkedFile, ownNode } from "../../link/node.ts";
import type { Symbols } from "../../link/symbols.ts";
import { type Candidates, findCandidates } from "../../mentions/candidates.ts";
import { findMentions, type Mention } from "../../mentions/find.ts";
import { Names } from "../../mentions/names.ts";
import { edgesFor, skillOf } from "../../mentions/to-edges.ts";
import type { BuiltInPass, Recall } from "../built-in-pass.ts";

/** Where a text names another skill, agent or command, its wording says whether that is needed, an alternative or related. */
export const mentions: BuiltInPass = {
  name: "mentions",
  collect: ({ lines }, [own]) => own && findCandidates(lines.text, own.name, own.declared.description),
  outline: (collected) => ({ isProduct: (collected as Candidates | undefined)?.isProduct }),
  *infer(graph, recall) {
    const names = namesOf(graph.symbols);
    const isProduct = once((name: string) => names.files(name).some((file) => candidatesOf(file)?.isProduct));
    for (const file of graph.files) {
      const self = skillOf(ownNode(file), graph);
      const isOther = (node: AtomNode | undefined): node is AtomNode => node !== undefined && node !== self;
      const words = candidatesOf(file)?.words.split(" ") ?? [];
      const used = words.filter((word) => names.has(word) && names.files(word).some((each) => isOther(ownNode(each))));
      const bytes = used.length > 0 ? graph.corpus.read(file.unit.path) : undefined;
      for (const mention of bytes ? mentionsIn(bytes, used, used.filter(isProduct), recall) : []) {
        const target = names.resolve(mention.name, mention, file);
        if (isOther(target)) yield* edgesFor(mention, file, target, graph);
      }
    }
  },
};

const namesOf = oncePerObject(({ files, packName }: Symbols) => new Names(files, packName));

function candidatesOf({ unit }: LinkedFile): Candidates | undefined {
  return unit.collected[mentions.name] as Candidates | undefined;
}

function mentionsIn(bytes: Uint8Array, names: string[], products: string[], recall: Recall): Mention[] {
  return recall(`mentions ${digestOf(bytes)} ${names} ${products}`, () =>
    findMentions(decodeText(bytes).text, names, (name) => products.includes(name)),
  );
}
