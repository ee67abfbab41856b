import { finishSearchIndex, type SearchDraft } from "@skillpress/model/formats/write-search-index";
import { type Artifact, hashed } from "../../emit/artifact.ts";
import { type EmitTools, searchDraftOf, termCountsOf, writeSearchIndex } from "../../emit/tools.ts";
import { allNumbers, type ByteRuns, toByteRuns } from "./byte-runs.ts";
import { type Answers, ask, secondThread } from "./second-thread.ts";

export interface SearchTask {
  draft: SearchDraft;
  /** Each atom's. */
  counts: ByteRuns;
  /** Memory that it may write over. */
  spare?: SharedArrayBuffer;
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
    const search: SearchTask = { draft, counts, spare };
    const moved = [draft.rows.buffer, draft.records.buffer, counts.copies];
    const made = await ask<Artifact & { content: Uint8Array<SharedArrayBuffer> }>(thread, { search }, moved);
    spare = made?.content.buffer;
    return made ?? writeSearchIndex(atoms);
  };
}

export function answerSearchTask({ draft, counts, spare }: SearchTask, answers: Answers): void {
  const allocate = (length: number): Uint8Array => {
    const memory =
      spare && spare.byteLength >= length ? spare : new SharedArrayBuffer(Math.ceil(ROOM_TO_GROW * length));
    return new Uint8Array(memory, 0, length);
  };
  answers.postMessage(hashed(finishSearchIndex(draft, allNumbers(counts), allocate)));
}
