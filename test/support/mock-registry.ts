import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { parse } from "yaml";
import { BINARY, type RunOptions } from "./run.ts";
import type { TestPack } from "./tarballs.ts";

/** Returns something if it has dealt with the request. */
type Intercept = (request: IncomingMessage, response: ServerResponse) => unknown;

/** Serves these packs on loopback until the test ends, without checking them. */
export async function mockRegistry(packs: TestPack[], intercept?: Intercept) {
  const requests: { path: string; authorization?: string }[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    requests.push({ path, authorization: request.headers.authorization });
    await buffer(request);
    if (intercept?.(request, response)) return;
    const [, , name, version, tarball] = path.split("/").map(decodeURIComponent);
    const found = packs.filter((pack) => pack.name === name && (!version || pack.version === version));
    if (!found[0]) response.writeHead(404).end();
    else if (tarball) response.end(found[0].tarball);
    else if (version) response.end(JSON.stringify({ ...parse(found[0].manifest), sha256: found[0].sha256 }));
    else response.end(JSON.stringify({ name, versions: found.map((pack) => ({ version: pack.version })) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** Runs the binary with `--json` without blocking, so that a server in this process can answer it. */
export function runClient(args: string[], { cwd, env }: RunOptions = {}) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name)));
  const options = { cwd, env: { ...inherited, PRIME_REGISTRY: undefined, SKILLPRESS_TOKEN: undefined, ...env } };
  const child = execFile(process.execPath, [BINARY, ...args, "--json"], options);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.on("data", (text) => {
      printed[stream] += text;
    });
  }
  const finished = once(child, "close").then(([status]) => ({
    status,
    ...printed,
    json: JSON.parse(printed.stdout || "null"),
  }));
  return Object.assign(finished, { child });
}
