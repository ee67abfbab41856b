// Preloaded into the binary, to stop it at an exact point of its work on a folder however busy the machine is.
// AT_CALL is JSON: before the `count`th call of one of the `functions` of node:fs on a path that holds `path`, the
// process runs the binary with the arguments `run`, or without those is killed.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");

const { functions, path, count, run } = JSON.parse(process.env.AT_CALL);
let calls = 0;

function interrupt() {
  if (run) execFileSync(process.execPath, [process.argv[1], ...run], { env: { ...process.env, NODE_OPTIONS: "" } });
  else process.kill(process.pid, "SIGKILL");
}

for (const name of functions) {
  const original = fs[name];
  fs[name] = (file, ...rest) => {
    if (String(file).replaceAll("\\", "/").includes(path) && ++calls === count) interrupt();
    return original(file, ...rest);
  };
}
require("node:module").syncBuiltinESMExports();
