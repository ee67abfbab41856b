import { parentPort } from "node:worker_threads";
import { createFromEnd, type SharedCreation } from "../write/create-files.ts";
import { type InspectionTask, inspectFromEnd } from "../write/inspection.ts";
import { answerSearchTask, type SearchTask } from "./search-index.ts";

type Task = { inspect: InspectionTask } | { create: SharedCreation } | { search: SearchTask };

parentPort?.on("message", (task: Task) => {
  if ("inspect" in task) inspectFromEnd(task.inspect);
  else if ("create" in task) createFromEnd(task.create);
  else answerSearchTask(task.search);
});
