import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { Budgets, ReportAtom, ReportData, TextBlock } from "./data.ts";
import { quoteFindings, type ReadSource } from "./quotes.ts";

export interface ReportInput {
  manifest: Manifest;
  diagnostics: Diagnostic[];
  budgets: Budgets;
  indexTokens: number;
  /** By path in the build folder. */
  read(path: string): string | Uint8Array | undefined;
  /** A file as its author wrote it. */
  readSource: ReadSource;
}

const BLOCK_CHARACTERS = 256 * 1024;

export function gather(input: ReportInput): { data: ReportData; blocks: TextBlock[]; searchIndex: Uint8Array } {
  const { manifest, diagnostics, budgets, indexTokens } = input;
  const contentOf = (path: string): string | Uint8Array => {
    const content = input.read(path);
    if (content === undefined) throw new Error(`${path} is not in the build.`);
    return content;
  };
  const read = (path: string): string => {
    const content = contentOf(path);
    return typeof content === "string" ? content : new TextDecoder().decode(content);
  };

  const blocks: TextBlock[] = [];
  let room = 0;
  const atoms = manifest.atoms.map(({ projection, content_hash, cards, triggers, ondemand, ...atom }): ReportAtom => {
    if (room <= 0) {
      blocks.push([]);
      room = BLOCK_CHARACTERS;
    }
    const texts = { summary: read(projection.summary), core: read(projection.core), full: read(projection.full) };
    room -= texts.summary.length + texts.core.length + texts.full.length;
    blocks.at(-1)?.push([atom.id, texts]);
    return { ...atom, block: blocks.length - 1 };
  });
  const { name, version, tokenizer } = manifest;
  const quotes = quoteFindings(diagnostics, input.readSource);
  const data = { name, version, tokenizer, indexTokens, budgets, atoms, diagnostics, quotes };
  return { data, blocks, searchIndex: contentOf(SEARCH_INDEX_FILE) as Uint8Array };
}
