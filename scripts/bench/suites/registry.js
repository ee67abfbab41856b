import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { LIB, ROOT } from "../../project.js";
import { median, REPORT_MEMORY } from "../measure.js";

const BINARY = join(LIB, "cli.js");
const FILE_SERVER = fileURLToPath(new URL("../children/file-server.js", import.meta.url));
const CLIENTS = 50;
const SECONDS = 3;

/** Downloads per second and peak memory with 50 clients, beside a bare `node:http` server of the same file. */
export async function run({ corpus, runs, scratch }) {
  const packs = { "The corpus": corpus, "The skills that ship in the package": join(ROOT, "packages/skills") };
  for (const [index, [label, root]] of Object.entries(packs).entries()) {
    const folder = join(scratch, String(index));
    const pack = makePack(root, folder);
    console.log(`\nRegistry, ${CLIENTS} clients. ${label}: a tarball of ${Math.round(pack.bytes.length / 1024)} KB`);
    const data = join(folder, "data");
    const serve = [BINARY, "registry", "serve", "--data", data, "--port", "0", "--json"];
    const log = join(folder, "requests.log");
    const { result: path } = await withServer(serve, log, (url) => publish(url, data, pack));

    const rows = [
      { label: "node:http, streaming the file", args: [FILE_SERVER, pack.path], samples: [] },
      { label: "skillpress registry serve", args: serve, samples: [] },
    ];
    for (let round = 0; round < runs; round++) {
      for (const { args, samples } of rows) {
        samples.push(await withServer(args, log, (url) => downloadRate(url + path, pack.bytes.length)));
      }
    }
    printRows(rows, runs);
  }
}

function skillpress(...args) {
  return execFileSync(process.execPath, [BINARY, ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 });
}

function makePack(root, folder) {
  const [dist, release] = [join(folder, "dist"), join(folder, "release")];
  skillpress("build", root, "--out", dist, "--name", "@bench");
  skillpress("pack", "--dir", dist, "--out", release);
  const path = join(
    release,
    readdirSync(release).find((name) => name.endsWith(".tar.gz")),
  );
  return { path, bytes: readFileSync(path), manifest: readFileSync(join(release, "pack.yaml"), "utf8") };
}

/** Returns the path of the tarball's route. */
async function publish(url, data, { manifest, bytes }) {
  const token = skillpress("registry", "token", "@bench", "--data", data).trim();
  const body = new FormData();
  body.set("manifest", manifest);
  body.set("tarball", new Blob([bytes]));
  const response = await fetch(`${url}/publish`, {
    method: "POST",
    body,
    headers: { authorization: `Bearer ${token}` },
  });
  if (response.status !== 201) throw new Error(await response.text());
  return new URL((await response.json()).tarball_url).pathname;
}

/** Runs `work` against a fresh server process, whose log goes to a file. */
async function withServer(args, logPath, work) {
  const log = openSync(logPath, "w");
  const child = spawn(process.execPath, ["--import", REPORT_MEMORY, ...args], {
    stdio: ["ignore", "pipe", log, "pipe"],
  });
  closeSync(log);
  const peakKilobytes = child.stdio[3].toArray();
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "close")]);
  if (typeof line !== "string") throw new Error(`The server did not start:\n${readFileSync(logPath, "utf8")}`);
  const result = await work(JSON.parse(line).url).finally(() => child.kill());
  return { result, megabytes: Number((await peakKilobytes).join("")) / 1024 };
}

async function downloadRate(url, size) {
  const agent = new Agent({ keepAlive: true });
  async function download() {
    const [response] = await once(get(url, { agent }), "response");
    let received = 0;
    response.on("data", (chunk) => {
      received += chunk.length;
    });
    await once(response, "end");
    if (received !== size) throw new Error(`${url} gave ${response.statusCode}, with ${received} of ${size} bytes.`);
  }
  async function rateOver(seconds) {
    const start = performance.now();
    let count = 0;
    async function client() {
      for (; performance.now() - start < seconds * 1000; count++) await download();
    }
    await Promise.all(Array.from({ length: CLIENTS }, client));
    return count / ((performance.now() - start) / 1000);
  }
  try {
    // A first second warms up both sides.
    await rateOver(1);
    return await rateOver(SECONDS);
  } finally {
    agent.destroy();
  }
}

function printRows(rows, runs) {
  const print = (label, ...cells) =>
    console.log(`  ${label.padEnd(30)}${cells.map((cell) => cell.padStart(14)).join("")}`);
  const ratesOf = ({ samples }) => samples.map(({ result }) => result).sort((a, b) => a - b);
  print("downloads per second", `median of ${runs}`, "range", "ratio", "peak memory");
  for (const row of rows) {
    const rates = ratesOf(row);
    print(
      row.label,
      median(rates).toFixed(0),
      `${rates[0].toFixed(0)}-${rates.at(-1).toFixed(0)}`,
      (median(rates) / median(ratesOf(rows[0]))).toFixed(2),
      `${Math.round(Math.max(...row.samples.map(({ megabytes }) => megabytes)))} MB`,
    );
  }
}
