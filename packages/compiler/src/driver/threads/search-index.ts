import { MessageChannel, type MessagePort } from "node:worker_threads";
import { finishSearchIndex, type SearchDraft } from "@skillpress/model/formats/write-search-index";
import { type Artifact, hashed } from "../../emit/artifact.ts";
import { type EmitTools, searchDraftOf, termCountsOf, writeSearchIndex } from "../../emit/tools.ts";
import { type ByteRuns, numbersAt, toByteRuns } from "./byte-runs.ts";
import { secondThread } from "./second-thread.ts";

export interface SearchTask {
  draft: SearchDraft;
  /** Each atom's. */
  counts: ByteRuns;
  /** Memory that it may write over. */
  spare?: SharedArrayBuffer;
  answers: MessagePort;
}

/** About as many as make the thread start anyway, to create or look over their files. */
const ATOMS_FOR_TWO_THREADS = 1000;
/** So that the next index, a little larger, can use the same memory. */
const ROOM_TO_GROW = 1.1;

/** Has the second thread make a large search index while the caller goes on. Each may be written over the last. */
export function searchIndexWriter(): EmitTools["writeSearchIndex"] {
  let spare: SharedArrayBuffer | undefined;
  return async (atoms) => {
    const thread = atoms.length >= ATOMS_FOR_TWO_THREADS && secondThread();
    if (!thread) return writeSearchIndex(atoms);
    const [draft, counts] = [searchDraftOf(atoms), toByteRuns(termCountsOf(atoms))];
    const { port1, port2: answers } = new MessageChannel();
    const task: SearchTask = { draft, counts, spare, answers };
    thread.postMessage({ search: task }, [answers, draft.rows.buffer, draft.records.buffer, counts.copies]);
    // A thread that ends takes its ports with it.
    const made = await new Promise<(Artifact & { content: Uint8Array<SharedArrayBuffer> }) | undefined>((resolve) =>
      port1.once("message", resolve).once("close", () => resolve(undefined)),
    );
    spare = made?.content.buffer;
    return made ?? writeSearchIndex(atoms);
  };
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
