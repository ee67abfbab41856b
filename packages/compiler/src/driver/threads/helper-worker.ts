import { parentPort } from "node:worker_threads";
import { createFromEnd, type SharedCreation } from "../write/create-files.ts";
import { type ScanTask, scanFromEnd } from "../write/output-scan.ts";
import { answerSearchTask, type SearchTask } from "./search-index.ts";

type Task = { scan: ScanTask } | { create: SharedCreation } | { search: SearchTask };

parentPort?.on("message", (task: Task) => {
  if ("scan" in task) scanFromEnd(task.scan);
  else if ("create" in task) createFromEnd(task.create);
  else answerSearchTask(task.search);
});
