import { errorMessage } from "@skillpress/model/error";
import { type LogEntry, type RunningRegistry, serveRegistry } from "@skillpress/registry/server/serve";
import { harmless, harmlessLines } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Less than the 10 seconds after which Docker kills a container. */
const GRACE_MS = 8000;

interface Options extends CommonOptions {
  data: string;
  port: number;
  host: string;
  private?: boolean;
  publicUrl?: string;
  maxUpload: number;
  maxUnpacked: number;
  debug?: boolean;
}

export async function run(options: Options): Promise<ExitCode> {
  const { data, host, port, publicUrl, json, debug } = options;
  const log = (entry: object, text: string): void => {
    process.stderr.write(`${json ? harmless(JSON.stringify(entry)) : harmlessLines(text)}\n`);
  };
  const registry = await serveRegistry({
    data,
    host,
    port,
    publicUrl,
    isPrivate: options.private === true,
    maxUploadBytes: options.maxUpload,
    maxUnpackedBytes: options.maxUnpacked,
    onRequest: (entry) => log(entry, describe(entry)),
    onFault: (fault) => {
      const time = new Date().toISOString();
      const error = (debug && fault instanceof Error && fault.stack) || errorMessage(fault);
      log({ time, error }, `${time} error: ${error}`);
    },
  });
  const stopped = stopOnSignal(registry);
  // One line, even as JSON, so that a script knows when it has all of it.
  const { url, data: folder } = registry;
  const ready = json ? JSON.stringify({ url, data: folder }) : `Serving ${folder} at ${url}`;
  process.stdout.write(`${harmless(ready)}\n`);
  await stopped;
  return 0;
}

/** The first signal lets requests finish, for a while. A second cuts them off. */
function stopOnSignal(registry: RunningRegistry): Promise<void> {
  let isStopping = false;
  return new Promise((resolve) => {
    function stop(): void {
      if (isStopping) registry.dropConnections();
      else {
        isStopping = true;
        setTimeout(registry.dropConnections, GRACE_MS).unref();
        resolve(registry.close());
      }
    }
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

function describe({ time, client, method, path, status, milliseconds }: LogEntry): string {
  return `${time} ${client} ${method} ${path} ${status ?? "aborted"} ${milliseconds}ms`;
}
