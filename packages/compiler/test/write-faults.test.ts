import { sha256 } from "@skillpress/model/hash";
import { describe, expect, test, vi } from "vitest";
import { readAsPacked } from "../../../test/support/packed-view.ts";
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

const FILES = {
  old: { same: "11", edit: "11", "gone/deep/x": "11", file: "11", "folder/x": "11", "Case/x": "11", Name: "11" },
  new: {
    same: "11",
    edit: "22",
    "new/deep/x": "22",
    "file/x": "22",
    folder: "22",
    "case/x": "11",
    "case/y": "22",
    name: "11",
  },
  other: { edit: "33", new: "33" },
};
const [OLD, NEW, OTHER] = Object.values(FILES).map(buildOf);
/** With their hashes, as the compiler gives them, and a sub-index that keeps its size. */
const [PACKED_OLD, PACKED_NEW, PACKED_OTHER] = Object.values(FILES).map((files) => {
  const build = buildOf({ ...files, "atoms/0.bin": files.edit, "index/0.xml": files.edit });
  return new Map([...build].map(([path, file]) => [path, { ...file, sha256: sha256(file.content) }]));
});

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

/** From the given write on, the disk is full. */
function fillAt(step) {
  let writes = 0;
  return (name, _path, begin) => {
    if (!name.startsWith("write") || writes++ < step) return;
    begin();
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall: "write" });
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

  /** Also looks before each change, as a reader may. */
  function attemptWhileRead(out, build, hook, allowed) {
    const look = () => {
      const hooked = disk.beforeChange;
      disk.beforeChange = undefined;
      expect(allowed).toContainEqual(readAsPacked(out));
      disk.beforeChange = hooked;
    };
    const error = attempt(out, build, (name, path, begin) => {
      hook?.(name, path, begin);
      if (hook === undefined) look();
    });
    look();
    return error;
  }

  test.each([
    ["a first packed build", undefined, PACKED_NEW, PACKED_OTHER],
    ["a packed rebuild, then the same", PACKED_OLD, PACKED_NEW, PACKED_NEW],
    ["a packed rebuild, then the old one", PACKED_OLD, PACKED_NEW, PACKED_OLD],
    ["a change to the packed layout", OLD, PACKED_NEW, OTHER],
    ["a change from the packed layout", PACKED_OLD, NEW, PACKED_OTHER],
  ])("a reader finds one whole build at any point of %s, and of the repair after a kill", (_, before, build, after) => {
    const seen = new Set();
    for (let step = 0; ; step++) {
      const out = distWith(before);
      const error = attemptWhileRead(out, build, killAt(step), [before && textsOf(before), textsOf(build)]);
      const left = readAsPacked(out);
      seen.add(left?.SHA256SUMS);
      // A repair in the default layout promises nothing to a reader, unless it finds a packed build.
      if (after.has("atoms/0.bin") || left?.["atoms/0.bin"]) {
        const allowed = [left, textsOf(after)];
        if (step % 3 === 1) attemptWhileRead(out, after, killAt(step), allowed);
        if (step % 3 === 2) attemptWhileRead(out, after, fillAt(step % 4), allowed);
        if (after.has("atoms/0.bin")) expect(attemptWhileRead(out, after, undefined, allowed)).toBeUndefined();
      }
      writeBuild(out, after);
      expect(contentsOf(out), `after step ${step}`).toEqual(whole(after));
      if (!error) return expect(seen.size).toBe(2);
      expect(error.message).toBe("killed");
    }
  });

  test.each([
    ["default", OLD, NEW],
    ["packed", PACKED_OLD, PACKED_NEW],
  ])("a full disk at any write leaves the old build as it was, in the %s layout", (_, before, build) => {
    for (let step = 0; ; step++) {
      const out = distWith(before);
      const error = attempt(out, build, fillAt(step));
      if (!error) return expect(step).toBeGreaterThan(8);
      expect(error).toMatchObject({ code: "output-unwritable", exitCode: 2, hint: expect.stringContaining("space") });
      expect(contentsOf(out), `after step ${step}`).toEqual(whole(before));
    }
  });
});
