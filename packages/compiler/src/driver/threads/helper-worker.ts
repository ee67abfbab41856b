import { type MessagePort, parentPort } from "node:worker_threads";
import { createFromEnd, type SharedCreation } from "../write/create-files.ts";
import { type ScanTask, scanFromEnd } from "../write/output-scan.ts";
import { answerSearchTask, type SearchTask } from "./search-index.ts";
import { answerShardTask, type ShardTask } from "./shards.ts";

type Question = ({ search: SearchTask } | { shard: ShardTask }) & { answers: MessagePort };
type Task = { scan: ScanTask } | { create: SharedCreation } | Question;

parentPort?.on("message", (task: Task) => {
  if ("scan" in task) return scanFromEnd(task.scan);
  if ("create" in task) return createFromEnd(task.create);
  if ("search" in task) answerSearchTask(task.search, task.answers);
  else answerShardTask(task.shard, task.answers);
  task.answers.close();
});
