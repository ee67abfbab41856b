import { sum } from "@skillpress/model/collections";
import {
  draftShard,
  finishShard,
  type ShardContents,
  type ShardDraft,
} from "@skillpress/model/formats/packed/shard-contents";
import { type Artifact, FileInParts } from "../../emit/artifact.ts";
import { JoinedFile } from "../../emit/joined-file.ts";
import { shardFile } from "../../emit/tools.ts";
import { allNumbers, type ByteRuns, toByteRuns } from "./byte-runs.ts";
import { type Answers, ask, secondThread } from "./second-thread.ts";

export interface ShardTask {
  draft: ShardDraft;
  /** Each atom's. */
  counts: ByteRuns;
}

type Made = Required<Pick<Artifact, "parts" | "sha256">>;

/** With fewer, the work is done before another thread could start. */
const ATOMS_FOR_TWO_THREADS = 2000;

/** Has the second thread finish a large build's shards while the caller goes on. */
export async function writeShards(shards: readonly ShardContents[]): Promise<Artifact[]> {
  const thread = sum(shards, ({ atoms }) => atoms.length) >= ATOMS_FOR_TWO_THREADS && secondThread();
  if (!thread) return shards.map(shardFile);
  const write = async (shard: ShardContents): Promise<Artifact> => {
    const task: ShardTask = {
      draft: draftShard(shard, sharedBuffer),
      counts: toByteRuns(shard.atoms.map(({ terms }) => terms.counts)),
    };
    const made = await ask<Made>(thread, { shard: task }, [task.counts.copies]);
    return made ? new FileInParts(made.parts, made.sha256) : shardFile(shard);
  };
  return Promise.all(shards.map(write));
}

export function answerShardTask({ draft, counts }: ShardTask, answers: Answers): void {
  const parts = finishShard(draft, allNumbers(counts), sharedBuffer);
  const made: Made = { parts, sha256: new JoinedFile().append(parts).sha256 };
  answers.postMessage(made);
}

/** V8 collects the whole heap after every 64 MB of other buffers, which in a huge build takes quadratic time. */
function sharedBuffer(length: number): Buffer {
  return Buffer.from(new SharedArrayBuffer(length));
}
