import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, errorMessage, SkillpressError } from "@skillpress/model/error";
import { openDataFolder, sweepStaging } from "./data-folder.ts";
import { createRoutes, type RouteOptions } from "./routes.ts";
import { hideTokens } from "./tokens.ts";

const REQUEST_TIMEOUT_MS = 15 * 60_000;
const SILENCE_TIMEOUT_MS = 2 * 60_000;
/** Longer than the minute for which proxies commonly keep a connection, so that they never reuse one as it closes. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_MS = 30_000;

interface ServeOptions extends RouteOptions {
  data: string;
  host: string;
  port: number;
  onRequest: (entry: LogEntry) => void;
}

export interface LogEntry {
  time: string;
  client: string;
  method: string;
  /** Without the query, where a careless client may put a secret. */
  path: string;
  /** Null if the connection closed before the whole answer was sent. */
  status: number | null;
  milliseconds: number;
}

export interface RunningRegistry {
  url: string;
  data: string;
  /** Takes no more requests, and settles when those under way have ended. */
  close: () => Promise<void>;
  /** Cuts off the requests under way. */
  dropConnections: () => void;
}

export async function serveRegistry(options: ServeOptions): Promise<RunningRegistry> {
  const data = await openDataFolder(options.data, { create: true });
  await sweepStaging(data);

  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
  server.setTimeout(SILENCE_TIMEOUT_MS);
  server.on("request", (request, response) => {
    logOnClose(request, response, options.onRequest);
    response.on("finish", () => drain(request));
    response.on("close", () => server.listening || server.closeIdleConnections());
  });
  server.on(
    "request",
    getRequestListener(createRoutes(data, options).fetch, { hostname: "localhost", autoCleanupIncoming: false }),
  );
  await listen(server, options);
  server.on("error", options.onFault);

  const { address, port } = server.address() as AddressInfo;
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${port}`,
    data: data.root,
    close: () => new Promise((resolve) => server.close(() => resolve())),
    dropConnections: () => server.closeAllConnections(),
  };
}

async function listen(server: Server, { host, port }: ServeOptions): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const isTaken = errorCode(error) === "EADDRINUSE";
    const cause = isTaken ? "another program has it" : errorMessage(error);
    const hint = isTaken ? "Choose another with --port; 0 takes any free one." : "Check --host and --port.";
    const message = `Cannot listen on port ${port} of ${host}: ${cause}.`;
    throw new SkillpressError("cannot-listen", message, { hint, exitCode: 2 });
  }
}

/** Discards the rest of a refused upload. If we hung up at once, its sender would see a broken pipe, not our answer. */
function drain(request: IncomingMessage): void {
  if (request.complete) return;
  const timer = setTimeout(() => request.destroy(), DRAIN_MS).unref();
  request.on("close", () => clearTimeout(timer)).resume();
}

function logOnClose(request: IncomingMessage, response: ServerResponse, log: ServeOptions["onRequest"]): void {
  const start = performance.now();
  const client = request.socket.remoteAddress ?? "-";
  response.on("close", () =>
    log({
      time: new Date().toISOString(),
      client,
      method: request.method ?? "",
      path: hideTokens(request.url?.split("?", 1)[0] ?? ""),
      status: response.writableFinished ? response.statusCode : null,
      milliseconds: Math.round(performance.now() - start),
    }),
  );
}
