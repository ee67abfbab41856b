import ranks from "gpt-tokenizer/bpeRanks/o200k_base";
import { packVocabulary } from "./vocabulary.ts";

/** The bundler runs this once, and puts a read of the saved bytes in its place. */
export function packedVocabulary(): Uint8Array {
  return packVocabulary(ranks);
}
