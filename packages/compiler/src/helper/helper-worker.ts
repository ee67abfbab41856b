import { parentPort } from "node:worker_threads";
import { answerSearchTask } from "../emit/search-file.ts";
import { createFromEnd } from "../write/create-files.ts";
import { inspectFromEnd } from "../write/inspection.ts";
import type { Task } from "./task.ts";

parentPort?.on("message", (task: Task) => {
  if ("inspect" in task) inspectFromEnd(task.inspect);
  else if ("create" in task) createFromEnd(task.create);
  else answerSearchTask(task.search);
});
