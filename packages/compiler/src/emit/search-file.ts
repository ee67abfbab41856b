import { MessageChannel, type MessagePort } from "node:worker_threads";
import { draftSearchIndex, finishSearchIndex, type SearchDraft } from "@skillpress/model/formats/write-search-index";
import { numbersAt, type Parcel, toParcel } from "../helper/parcel.ts";
import { isSecondThreadRunning, secondThread } from "../helper/second-thread.ts";
import { type Artifact, hashed } from "./artifact.ts";
import type { WrittenAtom } from "./written-atom.ts";

export interface SearchTask {
  draft: SearchDraft;
  /** Each atom's. */
  counts: Parcel;
  /** Memory that it may write over. */
  spare?: SharedArrayBuffer;
  answers: MessagePort;
}

const ATOMS_FOR_TWO_THREADS = 400;
/** So that the next index, a little larger, can use the same memory. */
const ROOM_TO_GROW = 1.1;

/**
 * The search index, which the second thread makes while the caller goes on, if that thread is running. It may write
 * over the `last` one.
 */
export async function searchFile(written: readonly WrittenAtom[], last?: Artifact): Promise<Artifact> {
  if (written.length < ATOMS_FOR_TWO_THREADS || !isSecondThreadRunning()) return searchFileHere(written);
  const memory = typeof last?.content === "object" ? last.content.buffer : undefined;
  const spare = memory instanceof SharedArrayBuffer ? memory : undefined;
  const made = await askSecondThread({ draft: draftOf(written), counts: toParcel(countsOf(written)), spare });
  return made ?? searchFileHere(written);
}

export function searchFileHere(written: readonly WrittenAtom[]): Artifact {
  return hashed(finishSearchIndex(draftOf(written), countsOf(written)));
}

function draftOf(written: readonly WrittenAtom[]): SearchDraft {
  return draftSearchIndex(
    written.map(({ atom }) => atom),
    written.map(({ text }) => text.terms.lengths),
    written.map(({ shares }) => shares.searchRecord),
  );
}

function countsOf(written: readonly WrittenAtom[]): Uint32Array[] {
  return written.map(({ text }) => text.terms.counts);
}

function askSecondThread({ draft, counts, spare }: Omit<SearchTask, "answers">): Promise<Artifact | undefined> {
  const { port1, port2: answers } = new MessageChannel();
  const transferred = [answers, draft.rows.buffer, draft.records.buffer, counts.copies];
  secondThread()?.postMessage({ search: { draft, counts, spare, answers } }, transferred);
  // A thread that ends takes its ports with it.
  return new Promise((resolve) => port1.once("message", resolve).once("close", () => resolve(undefined)));
}

export function answerSearchTask({ draft, counts, spare, answers }: SearchTask): void {
  const allocate = (length: number): Uint8Array => {
    const memory =
      spare && spare.byteLength >= length ? spare : new SharedArrayBuffer(Math.ceil(ROOM_TO_GROW * length));
    return new Uint8Array(memory, 0, length);
  };
  const byAtom = Array.from({ length: counts.length }, (_, row) => numbersAt(counts, row));
  answers.postMessage(hashed(finishSearchIndex(draft, byAtom, allocate)));
  answers.close();
}
