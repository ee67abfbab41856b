import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { whenFileEnds } from "./clean-up.ts";
import { tempRepo } from "./repo.ts";
import { BINARY, skillpressJson } from "./run.ts";

export interface Registry {
  /** Such as `http://127.0.0.1:41234`. */
  url: string;
  data: string;
  /** Issues a new token. */
  token: (scope: string, ...flags: string[]) => string;
  /** Posts the two parts, as any HTTP client would. */
  publish: (pack: { manifest: string | Uint8Array; tarball: Uint8Array }, token?: string) => Promise<Response>;
  /** What the server has logged so far. */
  log: () => string;
  /** Signals the server, and gives its exit code. */
  stop: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** Starts the built `registry serve` on a free loopback port. It is stopped when the test file ends. */
export async function startRegistry({ data = tempRepo({}, "data"), args = [] as string[] } = {}): Promise<Registry> {
  const command = [BINARY, "registry", "serve", "--data", data, "--port", "0", ...args];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  whenFileEnds(() => child.kill("SIGKILL") && closed);
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const url = /http:\/\/[\d.]+:\d+/.exec(String(line))?.[0];
  if (!url) throw new Error(`The registry did not start:\n${log}`);

  return {
    url,
    data,
    token: (scope, ...flags) => skillpressJson(["registry", "token", scope, "--data", data, ...flags]).json.token,
    publish({ manifest, tarball }, token) {
      const body = new FormData();
      body.set("manifest", new Blob([manifest]), "pack.yaml");
      body.set("tarball", new Blob([tarball]), "pack.tar.gz");
      return fetch(`${url}/publish`, { method: "POST", body, headers: token ? bearer(token) : {} });
    },
    log: () => log,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

export function bearer(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}` };
}
