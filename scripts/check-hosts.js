// Has each host's own CLI accept the packages that `skillpress generate` wrote, and list what is in them.
// Usage: node scripts/check-hosts.js DIR [HOST...] [--json]
// The CLIs come from scripts/hosts/install.sh. Each runs in an empty home, and with no network where `unshare` allows.
// Exits 1 if a host refuses a package or does not list something. A host whose CLI is missing is skipped.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CHECKS } from "./hosts/checks.js";
import { findProgram, isOffline, withEmptyHome } from "./hosts/run.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { json: { type: "boolean" } } });
const [dir, ...asked] = positionals;
const isThere = (host) => Object.hasOwn(CHECKS, host) && existsSync(join(dir, host));
const hosts = dir && asked.length === 0 ? Object.keys(CHECKS).filter(isThere) : asked;
if (hosts.length === 0 || !hosts.every(isThere)) {
  console.error(`Usage: node scripts/check-hosts.js DIR [HOST...], where DIR has a folder for each HOST.`);
  console.error(`The hosts are ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(2);
}

async function checkHost(host) {
  const { program, check } = CHECKS[host];
  const path = program && findProgram(program);
  if (program && !path) return { host, skipped: `${program} is not installed`, lists: [], faults: [] };
  const [lists, faults] = [[], []];
  const compare = (what, expected, listed) => {
    const missing = expected.filter((name) => !listed.includes(name));
    lists.push({ what, expected: expected.length, listed: expected.length - missing.length });
    faults.push(...missing.map((name) => `${what}: ${name} is not listed`));
  };
  await withEmptyHome(path, (cli) => check(resolve(dir, host), cli, compare)).catch(({ message }) =>
    faults.push(message),
  );
  return { host, lists, faults };
}

const results = [];
for (const host of hosts) {
  const result = await checkHost(host);
  results.push(result);
  if (values.json) continue;
  const counts = result.lists.map(({ what, listed, expected }) => `${listed} of ${expected} ${what}`);
  console.log(`${host}: ${result.skipped ? `skipped, since ${result.skipped}` : counts.join(", ")}`);
  for (const fault of result.faults) console.log(`  ${fault}`);
}
if (values.json) console.log(JSON.stringify({ offline: isOffline, hosts: results }));
else if (!isOffline) console.log("The network could not be cut off: only the CLIs' own switches were set.");
process.exitCode = results.some(({ faults }) => faults.length > 0) ? 1 : 0;
