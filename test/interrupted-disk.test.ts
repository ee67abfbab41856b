import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { cleanBuild, contentsOf, copyOf } from "./support/interrupted.ts";
import { tempRepo } from "./support/repo.ts";
import { BINARY, run, skillpressJson } from "./support/run.ts";

let editions: Record<string, ReturnType<typeof cleanBuild>[]>;
beforeAll(() => {
  const inLayout = (layout) => [cleanBuild("leek", layout), cleanBuild("onion", layout)];
  editions = { prime: inLayout("prime"), packed: inLayout("packed") };
});

const build = ({ root }, dist, env = {}) => skillpressJson(["build", root, "--out", dist], { env });

/** A disk of the test's own, which only root on Linux may mount. */
function smallDisk(skip) {
  const disk = tempRepo({}, "disk");
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", "size=64m,mode=700", "tmpfs", disk]);
  if (status !== 0) skip("mounting a tmpfs is not permitted here");
  onTestFinished(() => void run("umount", [disk]));
  const filler = join(disk, "filler");
  return {
    disk,
    leaveBlocks(blocks) {
      const { bavail, bsize } = statfsSync(disk);
      writeFileSync(filler, Buffer.alloc((bavail - blocks) * bsize));
    },
    free: () => rmSync(filler),
  };
}

describe("on a full disk", () => {
  it.for([
    ["prime", 0],
    ["prime", 50],
    ["prime", 110],
    ["packed", 5],
    ["packed", 20],
  ])("a %s rebuild with %i free blocks leaves the old build as it was", ([layout, blocks], { skip }) => {
    const [leek, onion] = editions[layout];
    const { disk, leaveBlocks, free } = smallDisk(skip);
    const dist = join(disk, "dist");
    expect(build(leek, dist).status).toBe(0);
    leaveBlocks(blocks);
    const { status, json } = build(onion, dist);
    expect([status, json.error]).toMatchObject([
      2,
      { code: "output-unwritable", hint: expect.stringMatching(/space/) },
    ]);
    expect(contentsOf(dist)).toEqual(leek.contents);
    free();
    expect(build(onion, dist).status).toBe(0);
    expect(contentsOf(dist)).toEqual(onion.contents);
  });

  it.for(["prime", "packed"])("a first %s build leaves nothing", (layout, { skip }) => {
    const [leek] = editions[layout];
    const { disk, leaveBlocks } = smallDisk(skip);
    leaveBlocks(20);
    expect(build(leek, join(disk, "dist")).json.error.code).toBe("output-unwritable");
    expect(readdirSync(join(disk, "dist"))).toEqual([]);
  });

  it("a cache that cannot be saved changes nothing in the build", ({ skip }) => {
    const { disk, leaveBlocks } = smallDisk(skip);
    const env = { SKILLPRESS_CACHE_DIR: join(disk, "cache") };
    const dist = join(tempRepo(), "dist");
    leaveBlocks(0);
    for (const source of editions.prime) {
      expect(build(source, dist, env).status).toBe(0);
      expect(contentsOf(dist)).toEqual(source.contents);
    }
    expect(readdirSync(env.SKILLPRESS_CACHE_DIR)).toEqual([]);
  });
});

const onUnix = it.skipIf(process.platform === "win32");
onUnix.each(["prime", "packed"])("a limit on the size of files leaves the old %s build as it was", (layout) => {
  const [leek, onion] = editions[layout];
  const dist = copyOf(leek);
  const command = [process.execPath, BINARY, "build", onion.root, "--out", dist, "--json"];
  const { status, stdout } = run("sh", ["-c", 'ulimit -f 8 && exec "$@"', "sh", ...command]);
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, "output-unwritable"]);
  expect(contentsOf(dist)).toEqual(leek.contents);
  expect(build(onion, dist).status).toBe(0);
  expect(contentsOf(dist)).toEqual(onion.contents);
});
