import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sha256 } from "@skillpress/model/hash";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeBuild } from "../src/driver/write/write-build.ts";
import { buildOf, contentsOf, newDist, put, textsOf } from "./support/dist-folder.ts";

const posix = process.platform !== "win32";

function built(files) {
  const out = newDist();
  writeBuild(out, buildOf(files));
  return out;
}

function expectRefusal(out, files, error) {
  const before = contentsOf(join(out, ".."));
  expect(() => writeBuild(out, buildOf(files))).toThrow(expect.objectContaining(error));
  expect(contentsOf(join(out, ".."))).toEqual(before);
}

const clashOn = (...paths) => ({ code: "output-clash", exitCode: 1, details: { paths } });

test("writes only what changed, and removes what is stale with its emptied folders", () => {
  const out = newDist();
  const first = buildOf({ "a/same": "1", "a/edit": "1", "b/c/gone": "1" });
  expect(writeBuild(out, first)).toEqual({ written: 7, unchanged: 0, removed: 0 });
  expect(writeBuild(out, first)).toEqual({ written: 0, unchanged: 7, removed: 0 });
  utimesSync(join(out, "a/same"), 1, 1);
  const second = buildOf({ "a/same": "1", "a/edit": "2", "d/new": "1" });
  expect(writeBuild(out, second)).toEqual({ written: 3, unchanged: 4, removed: 1 });
  expect(contentsOf(out)).toEqual(textsOf(second));
  expect(statSync(join(out, "a/same")).mtimeMs).toBe(1000);
});

test("mends files of ours that were edited or deleted", () => {
  const files = { "a/x": "1", "b/y": "1" };
  const out = built(files);
  put(out, "a/x", "2");
  rmSync(join(out, "b"), { recursive: true });
  expect(writeBuild(out, buildOf(files)).written).toBe(2);
  expect(contentsOf(out)).toEqual(textsOf(buildOf(files)));
});

test.runIf(posix)("sets and clears the executable bit", () => {
  const out = built({ "run.sh": "x" });
  const isExecutable = () => (statSync(join(out, "run.sh")).mode & 0o100) > 0;
  expect(isExecutable()).toBe(true);
  writeBuild(out, buildOf({ "run.sh": "x" }).set("run.sh", { content: Buffer.from("x") }));
  expect(isExecutable()).toBe(false);
});

test("any build can follow any other, swapping files with folders and changing case", () => {
  const path = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const files = fc.tuple(fc.array(fc.tuple(path, fc.constantFrom("1", "2"))), fc.boolean()).map(([entries, upper]) => {
    const leaves = entries.filter(([name]) => !entries.some(([other]) => other.startsWith(`${name}/`)));
    return Object.fromEntries(leaves.map(([name, content]) => [upper ? name.toUpperCase() : name, content]));
  });
  const out = newDist();
  put(out, "mine.txt", "mine");
  fc.assert(
    fc.property(files, (next) => {
      writeBuild(out, buildOf(next));
      expect(contentsOf(out)).toEqual({ ...textsOf(buildOf(next)), "mine.txt": "mine" });
    }),
    { seed: 1, numRuns: 100 },
  );
});

describe("what is not ours", () => {
  test("stays, as does a stale file that was edited", () => {
    const out = built({ "a/x": "1", "b/y": "1" });
    put(out, "a/notes", "mine");
    put(out, "b/y", "edited");
    mkdirSync(join(out, "empty"));
    expect(writeBuild(out, buildOf({})).removed).toBe(1);
    expect(contentsOf(out)).toEqual({
      ...textsOf(buildOf({})),
      "a/notes": "mine",
      "b/y": "edited",
      empty: "(empty folder)",
    });
  });

  test.each([
    ["a file on a file's path", "new/x", "new/x"],
    ["a folder on a file's path", "new/x/mine", "new/x"],
    ["a file on a folder's path", "new", "new"],
    ["a file in a folder that must become a file", "old/mine", "old"],
  ])("is a clash when it is %s", (_, mine, clash) => {
    const out = built({ "old/x": "1" });
    put(out, mine, "mine");
    expectRefusal(out, { "new/x": "1", old: "1" }, clashOn(clash));
  });

  test("is no clash when its bytes are already right", () => {
    const out = newDist();
    put(out, "a/x", "1");
    expect(writeBuild(out, buildOf({ "a/x": "1" })).unchanged).toBe(1);
  });

  test("includes another tool's SHA256SUMS and manifest.json", () => {
    const out = newDist();
    put(out, "manifest.json", '{"format":3}');
    put(out, "SHA256SUMS", `${sha256('{"format":3}')}  manifest.json\n`);
    expectRefusal(out, {}, clashOn("SHA256SUMS", "manifest.json"));
  });

  test.runIf(posix).each([
    ["a", "moved/x"],
    ["a/x", "moved"],
  ])("includes a link at %s, which is never followed", (path, target) => {
    const out = built({ "a/x": "1" });
    renameSync(join(out, path), join(out, "../moved"));
    symlinkSync(join(out, "../moved"), join(out, path));
    expectRefusal(out, { "a/x": "2" }, clashOn(path));
    expect(writeBuild(out, buildOf({})).removed).toBe(0);
    expect(contentsOf(join(out, ".."))).toMatchObject({ [`dist/${path}`]: "(link)", [target]: "1" });
  });

  test("includes anything outside the folder that a damaged record names", () => {
    const out = built({});
    put(out, "../outside", "1");
    put(out, "SHA256SUMS", `${contentsOf(out).SHA256SUMS}${sha256("1")}  ../outside\n`);
    put(out, ".skillpress-journal", '{"format":1,"paths":["../outside"]}');
    writeBuild(out, buildOf({}));
    expect(contentsOf(join(out, "..")).outside).toBe("1");
    expectRefusal(out, { "../new": "1" }, { code: "unsafe-path" });
  });
});

test.each([
  ["manifest.json", '{ "atoms": [], "format": 12 }'],
  [".skillpress-journal", '{"format":2}'],
])("refuses a folder whose %s is from a newer Skillpress", (path, content) => {
  const out = built({});
  put(out, path, content);
  expectRefusal(out, { x: "1" }, { code: "newer-format" });
});

describe("a folder that cannot be written is exit code 2", () => {
  const unwritable = { code: "output-unwritable", exitCode: 2 };

  test("when it is a file", () => {
    const out = newDist();
    put(out, "", "mine");
    expectRefusal(out, {}, unwritable);
  });

  test("when a name is too long", () => {
    expectRefusal(built({ x: "1" }), { x: "2", "a/new": "1", [`b/${"n".repeat(300)}`]: "1" }, unwritable);
  });

  test.runIf(posix && process.getuid() !== 0)("when it is read-only", () => {
    const out = built({});
    chmodSync(out, 0o555);
    expectRefusal(out, { x: "1" }, unwritable);
    chmodSync(out, 0o755);
  });
});

describe("other processes", () => {
  /** Starts a process that runs `code` with `writeBuild` and `lockFolder` in scope. */
  function start(code) {
    const contents = `import { writeBuild } from "./write-build.ts"; import { lockFolder } from "./lock.ts"; ${code}`;
    const resolveDir = fileURLToPath(new URL("../src/driver/write", import.meta.url));
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir },
      bundle: true,
      platform: "node",
      write: false,
    });
    const child = spawn(process.execPath, ["-"], { stdio: ["pipe", "pipe", "inherit"] });
    child.stdin.end(outputFiles[0].text);
    return child;
  }

  test("builds at once take turns", async () => {
    const out = newDist();
    const builds = ["a", "b", "c"].map((name) =>
      buildOf(Object.fromEntries([...Array(40).keys()].map((n) => [n % 2 ? `${name}/${n}` : `all/${n}`, name]))),
    );
    const exits = builds.map((build) => {
      const call = `writeBuild(${JSON.stringify(out)}, new Map(${JSON.stringify([...build])}))`;
      return once(start(`for (let i = 0; i < 40; i++) ${call};`), "exit");
    });
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0]);
    expect(builds.map(textsOf)).toContainEqual(contentsOf(out));
  });

  test("a killed build's lock is not in the way", async () => {
    const out = built({});
    const holder = start(`lockFolder(${JSON.stringify(out)}); console.log("held"); setInterval(() => {}, 1000);`);
    await once(holder.stdout, "data");
    holder.kill("SIGKILL");
    await once(holder, "exit");
    expect(readdirSync(out)).toContainEqual(expect.stringContaining(".skillpress-lock"));
    writeBuild(out, buildOf({}));
    expect(contentsOf(out)).toEqual(textsOf(buildOf({})));
  });

  test("nor is a silent lock from another machine", () => {
    const out = newDist();
    put(out, ".skillpress-lock-00000000-1-0", "");
    utimesSync(join(out, ".skillpress-lock-00000000-1-0"), 1, 1);
    writeBuild(out, buildOf({}));
    expect(contentsOf(out)).toEqual(textsOf(buildOf({})));
  });
});
