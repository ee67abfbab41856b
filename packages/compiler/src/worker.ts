import { parentPort, workerData } from "node:worker_threads";
import { compileFile } from "./compile-file.ts";
import { claimJobs, type WorkerInput } from "./compile-files.ts";
import { PASSES } from "./lower/parsed-file.ts";
import { createProcessor } from "./parse/processor.ts";

const { jobs, settings, parser, claimed } = workerData as WorkerInput;
const processor = await createProcessor(parser, PASSES);
for (const job of claimJobs(jobs, claimed)) parentPort?.postMessage(await compileFile(job, settings, processor));
