import { once } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { countTokens } from "@skillpress/model/tokens";
import type { ParserName } from "../../api.ts";
import { compileFile } from "../../compile-file.ts";
import { TREE_READERS } from "../../lower/parsed-file.ts";
import { createProcessor } from "../../parse/processor.ts";
import { BUILT_IN_PASSES } from "../../passes/list.ts";
import { encodeUnit } from "../unit-bytes.ts";
import { claimJobs, type Queue } from "./workers.ts";

async function work(port: MessagePort, parser: ParserName): Promise<void> {
  const processor = await createProcessor(parser, TREE_READERS);
  // Loads the vocabulary while the main thread may still be reading the sources.
  countTokens("");
  const [queue] = (await once(port, "message")) as [Queue];
  for (const job of claimJobs(queue)) {
    port.postMessage(encodeUnit(await compileFile(job, queue.settings, processor, BUILT_IN_PASSES), job.bytes));
  }
}

void work(parentPort as MessagePort, workerData);
