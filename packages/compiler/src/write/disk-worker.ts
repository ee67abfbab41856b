import { workerData } from "node:worker_threads";
import { createFromEnd } from "./create-files.ts";
import { inspectFromEnd } from "./inspection.ts";
import type { DiskTask } from "./second-thread.ts";

const task = workerData as DiskTask;
if ("inspect" in task) inspectFromEnd(task.inspect);
else createFromEnd(task.create);
