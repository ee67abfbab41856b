import { describe, expect, test, vi } from "vitest";
import { writeBuild } from "../src/driver/write/write-build.ts";
import { buildOf, contentsOf, newDist, put, textsOf } from "./support/dist-folder.ts";

/** The writer works on real folders here too, but its calls pass through these hooks. */
const disk = vi.hoisted(() => ({ beforeChange: undefined, ignoresCaseIn: undefined }));

vi.mock("node:fs", async (original) => {
  const fs = await original();
  const respell = (path) => {
    const top = disk.ignoresCaseIn;
    if (!top || typeof path !== "string" || !path.startsWith(`${top}/`)) return path;
    return path
      .slice(top.length + 1)
      .split("/")
      .reduce((folder, name) => {
        const names = fs.existsSync(folder) && fs.statSync(folder).isDirectory() ? fs.readdirSync(folder) : [];
        return `${folder}/${names.find((found) => found.toLowerCase() === name.toLowerCase()) ?? name}`;
      }, top);
  };
  const changes = [
    "mkdirSync",
    "openSync",
    "writeSync",
    "writeFileSync",
    "renameSync",
    "rmSync",
    "rmdirSync",
    "unlinkSync",
  ];
  const hooked = [...changes, "lstatSync", "readFileSync", "readdirSync"].map((name) => [
    name,
    (...given) => {
      const args = given.map(respell);
      // A write that fails leaves a part of the file.
      const begin = () => name.startsWith("write") && fs.writeFileSync(args[0], args[1].slice(0, 1), args[2] || {});
      if (changes.includes(name)) disk.beforeChange?.(name, args[0], begin);
      return fs[name](...args);
    },
  ]);
  return { ...fs, ...Object.fromEntries(hooked) };
});

const OLD = buildOf({
  same: "11",
  edit: "11",
  "gone/deep/x": "11",
  file: "11",
  "folder/x": "11",
  "Case/x": "11",
  Name: "11",
});
const NEW = buildOf({
  same: "11",
  edit: "22",
  "new/deep/x": "22",
  "file/x": "22",
  folder: "22",
  "case/x": "11",
  "case/y": "22",
  name: "11",
});
const OTHER = buildOf({ edit: "33", new: "33" });

/** Runs a build whose calls meet `hook`, and returns what it threw. */
function attempt(out, build, hook) {
  disk.beforeChange = hook;
  try {
    writeBuild(out, build);
    return undefined;
  } catch (error) {
    return error;
  } finally {
    disk.beforeChange = undefined;
  }
}

/** From the given change on, nothing more reaches the disk, clean-up included. */
function killAt(step) {
  let calls = 0;
  return (_name, _path, begin) => {
    if (calls === step) begin();
    if (calls++ >= step) throw new Error("killed");
  };
}

describe.each([
  ["keeps", false],
  ["ignores", true],
])("on a disk that %s case", (_, ignoresCase) => {
  function distWith(build) {
    const out = newDist();
    disk.ignoresCaseIn = ignoresCase ? out : undefined;
    put(out, "mine", "mine");
    if (build) writeBuild(out, build);
    return out;
  }
  const whole = (build) => ({ ...(build && textsOf(build)), mine: "mine" });

  test.each([
    ["the first build, then the same", undefined, NEW],
    ["the first build, then another", undefined, OTHER],
    ["a rebuild, then the same", OLD, NEW],
    ["a rebuild, then the old one", OLD, OLD],
    ["a rebuild, then another", OLD, OTHER],
  ])("nothing is left over from a kill at any point of %s", (_, before, after) => {
    for (let step = 0; ; step++) {
      const out = distWith(before);
      const error = attempt(out, NEW, killAt(step));
      const visible = Object.entries(contentsOf(out)).filter(([path]) => !/^\.skillpress-(lock|staging)/.test(path));
      const left = Object.fromEntries(visible);
      if (!(".skillpress-journal" in left)) expect([whole(before), whole(NEW)]).toContainEqual(left);
      else if (left.SHA256SUMS === NEW.get("SHA256SUMS").content) expect(left).toMatchObject(whole(NEW));
      if (step % 2) attempt(out, after, killAt(step));
      writeBuild(out, after);
      expect(contentsOf(out), `after step ${step}`).toEqual(whole(after));
      if (!error) return expect(step).toBeGreaterThan(15);
      expect(error.message).toBe("killed");
    }
  });

  test("a full disk at any write leaves the old build as it was", () => {
    for (let step = 0; ; step++) {
      const out = distWith(OLD);
      let writes = 0;
      const error = attempt(out, NEW, (name, _path, begin) => {
        if (!name.startsWith("write") || writes++ < step) return;
        begin();
        throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall: "write" });
      });
      if (!error) return expect(step).toBeGreaterThan(8);
      expect(error).toMatchObject({ code: "output-unwritable", exitCode: 2, hint: expect.stringContaining("space") });
      expect(contentsOf(out), `after step ${step}`).toEqual(whole(OLD));
    }
  });
});
