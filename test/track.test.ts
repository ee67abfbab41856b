import { chmodSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readTracking, updateTracking } from "@skillpress/offline/track/document";
import { headFields } from "@skillpress/offline/track/git";
import { track } from "@skillpress/offline/track/track";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { git } from "./support/git.ts";
import { readTree, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

function commit(repo, files = {}) {
  writeFiles(repo, files);
  git(repo, "add", "-A");
  git(repo, "commit", "--allow-empty", "-m", `Change ${Object.keys(files)}`);
  return git(repo, "rev-parse", "--short=7", "HEAD");
}

const note = (hash, extra = "", branch = "old", date = "2020-01-01T00:00:00Z") =>
  `---\nrepo: shop\nbranch: ${branch}\ncommit: "${hash}" # checked\ncommitted_at: ${date}\n${extra}---\n\n# Note\n`;
const verified = (hash, extra = "", branch = "main") => note(hash, extra, branch, "2024-05-06T10:00:00Z");

function project(extra = "source: src/a.py\n") {
  const repo = tempRepo();
  git(repo, "init", "-b", "main");
  const base = commit(repo, { "src/a.py": "one\n", "src/b.py": "one\n" });
  const file = join(tempRepo({ "note.md": note(base, extra) }), "note.md");
  const act = (action, where = repo) => track(action, [file], { repo: where })[0];
  return { repo, base, file, act, text: () => readFileSync(file, "utf8") };
}

describe("the field-update matrix", () => {
  it("marks the first commit that touched the source, once, and keeps the watermark", () => {
    const { repo, base, act, text } = project();
    commit(repo, { "src/b.py": "two\n" });
    expect(act("mark")).toMatchObject({ state: "fresh", updated: false });
    const first = commit(repo, { "src/a.py": "two\n" });
    commit(repo, { "src/a.py": "three\n" });
    expect(act("status")).toMatchObject({ state: "stale", stale_since: first });
    expect(text()).toBe(note(base, "source: src/a.py\n"));
    act("mark");
    expect(text().replace(`"${first}"`, first)).toBe(note(base, `stale_since: ${first}\nsource: src/a.py\n`, "main"));
    expect(act("mark").updated).toBe(false);
  });

  it("stamps a first verified write", () => {
    const { repo, base } = project();
    writeFiles(repo, { "new.md": "---\nrepo: shop\n---\n" });
    track("verify", [join(repo, "new.md")]);
    expect(parse(readTree(repo)["new.md"].split("---")[1])).toEqual({
      ...headFields(repo),
      repo: "shop",
      commit: base,
    });
  });

  it("names the repository, not the folder of a linked worktree", () => {
    const home = tempRepo();
    const shop = join(home, "shop");
    git(home, "init", "-b", "main", "shop");
    commit(shop, { "src/a.py": "one\n", "new.md": '---\nrepo: ""\nsource: shop/src/a.py\n---\n' });
    git(shop, "worktree", "add", "../fix");
    const file = join(home, "fix/new.md");
    track("verify", [file]);
    expect(parse(readFileSync(file, "utf8").split("---")[1])).toMatchObject({ repo: "shop", branch: "fix" });
    expect(track("status", [file])[0].state).toBe("fresh");

    git(home, "clone", "--bare", "shop", "store.git");
    git(join(home, "store.git"), "worktree", "add", "../other");
    expect(headFields(join(home, "other/src")).repo).toBe("store");
  });

  it("keeps a marker until a clean diff is verified", () => {
    const { repo, act, text } = project("stale_since: abcdef0\nsource: src/a.py\n");
    const head = commit(repo, { "src/b.py": "two\n" });
    expect(act("status")).toMatchObject({ state: "stale", stale_since: "abcdef0" });
    expect(act("verify")).toMatchObject({ state: "fresh", updated: true });
    expect(text()).toBe(verified(head, "source: src/a.py\n"));
    expect(act("verify").updated).toBe(false);
  });

  it("shows the diff before it verifies changed content", () => {
    const { repo, base, file, text } = project("");
    const head = commit(repo, { "src/a.py": "two\n" });
    const seen = [];
    track("verify", [file], { repo, onSummary: (_, summary) => seen.push(summary, text()) });
    expect(seen).toEqual([expect.stringMatching(`${head} Change src/a.py\n src/a.py \\| 2`), note(base)]);
    expect(text()).toBe(verified(head));
  });

  it.each(["mark", "verify"])("%s writes only unknown without a repository", (action) => {
    const { base, act, text } = project("");
    expect(act(action, tempRepo())).toMatchObject({ state: "unknown", stale_since: "unknown" });
    expect(text()).toBe(note(base, "stale_since: unknown\n"));
  });
});

describe("histories", () => {
  it("cannot say in a shallow clone", () => {
    const { repo, act } = project();
    commit(repo, { "src/b.py": "two\n" });
    const clone = tempRepo();
    git(clone, "clone", "--depth=1", pathToFileURL(repo).href, ".");
    expect(act("status", clone)).toMatchObject({ state: "unknown", reason: expect.stringContaining("shallow") });
  });

  it("works on a detached head", () => {
    const { repo, act, text } = project("");
    git(repo, "checkout", "--detach");
    const head = commit(repo);
    expect(act("status").stale_since).toBe(head);
    act("verify");
    expect(text()).toBe(verified(head, "", "HEAD"));
  });

  it("cannot say after a rewrite, until verified", () => {
    const { repo, act } = project();
    git(repo, "commit", "--amend", "-m", "Reworded");
    expect(act("mark")).toMatchObject({ state: "unknown", reason: expect.stringContaining("ancestor") });
    act("verify");
    expect(act("status").state).toBe("fresh");
  });

  it.each([
    ["renamed", (repo) => git(repo, "mv", "src/a.py", "src/c.py")],
    ["deleted", (repo) => rmSync(join(repo, "src/a.py"))],
  ])("is stale once the source is %s", (_, change) => {
    const { repo, file, act } = project();
    change(repo);
    const first = commit(repo);
    expect(act("status")).toMatchObject({ state: "stale", stale_since: first });
    const summaries = [];
    track("verify", [file], { repo, onSummary: (_, summary) => summaries.push(summary) });
    expect(summaries).toEqual([expect.stringContaining("src/a.py is not in HEAD")]);
  });

  it("names the commit on a merged branch", () => {
    const { repo, act } = project();
    git(repo, "checkout", "-b", "side");
    const first = commit(repo, { "src/a.py": "two\n" });
    git(repo, "checkout", "main");
    commit(repo, { "src/b.py": "two\n" });
    git(repo, "merge", "side", "-m", "Merge");
    expect(act("status").stale_since).toBe(first);
  });

  it("lets documents be committed in the repository that they track", () => {
    const { repo, base } = project();
    commit(repo, { "a.md": note(base), "src/b.md": note(base, "source: src/\n") });
    const files = [join(repo, "a.md"), join(repo, "src/b.md")];
    track("verify", files);
    commit(repo);
    expect(track("status", files).map(({ state }) => state)).toEqual(["fresh", "fresh"]);
    const first = commit(repo, { "src/plain.md": "# Plain\n" });
    expect(track("status", files).map(({ stale_since }) => stale_since)).toEqual([first, first]);
  });

  it("reads each form of source, and takes none as an option or a pattern", () => {
    const { repo, base, file, act } = project();
    const other = commit(repo, { "other.py": "two\n" });
    const first = commit(repo, { "src/a.py": "two\n", "--all": "x" });
    const since = (text) => {
      writeFiles(join(file, ".."), { "note.md": text });
      return act("status").stale_since;
    };
    const bySource = (source) => since(note(base, `source: ${JSON.stringify(source)}\n`));
    for (const source of ["src/a.py:1..9", "./src/", "src\\a.py", "repo/src/a.py", "--all", ["src/b.py", "src/a.py"]]) {
      expect(bySource(source), source).toBe(first);
    }
    for (const source of [".", "https://example.com/a:1"]) expect(bySource(source), source).toBe(other);
    for (const source of ["src/*.py", ":(glob)**", ":!other.py", "--output=out", "../outside", "a\0b"]) {
      expect(bySource(source), source).toBe("unknown");
    }
    for (const hash of ["--output=out", "HEAD", "main"]) expect(since(note(hash))).toBe("unknown");
    expect(git(repo, "status", "--porcelain")).toBe("");
  });

  it("finds a commit whose hash is written as a bare number", () => {
    const { repo, file, act } = project();
    let hash = "";
    while (!/^\d{4}/.test(hash)) hash = commit(repo);
    writeFiles(join(file, ".."), { "note.md": `---\ncommit: ${hash.slice(0, 4)}\n---\n` });
    expect(act("status").state).toBe("fresh");
  });
});

describe("edits", () => {
  const edit = (yaml, update) =>
    Buffer.from(updateTracking("a.md", Buffer.from(`---\n${yaml}\n---\n`), update))
      .toString()
      .slice(4, -5);

  it.each(["1234567", "0012345", "12e4567", "0b10101"])("keeps the hash %s as text", (hash) => {
    expect(readTracking("a.md", Buffer.from(`---\ncommit: ${hash}\n---\n`)).commit).toBe(hash);
    expect(edit("commit: abcdef0", { commit: hash })).toBe(`commit: "${hash}"`);
  });

  it.each([
    ["commit:   'a' # why", { commit: "b" }, "commit:   'b' # why"],
    ["commit: # why\nx: 1", { commit: "b" }, "commit: b # why\nx: 1"],
    ["commit: >-\n  a\nx: 1", { commit: "b" }, "commit: b\nx: 1"],
    ["repo: a\nstale_since: b # why", { stale_since: null }, "repo: a\n# why"],
    ["{repo: a}", { stale_since: "b" }, "{repo: a, stale_since: b}"],
    ["{repo: a, stale_since: b}", { stale_since: null }, "{repo: a}"],
    ["title: A: b\ncommit: a\nx:\n  commit: a", { commit: "b" }, "title: A: b\ncommit: b\nx:\n  commit: a"],
  ])("edits %j in place", (before, update, after) => {
    expect(edit(before, update)).toBe(after);
  });

  it("writes any branch name so that it reads back", () => {
    const name = fc.oneof(fc.stringMatching(/^[!-~]{1,9}$/), fc.constantFrom("no", "1.0", "null", "功能/一"));
    const check = (branch, old) => {
      expect(parse(edit(`branch: ${old}`, { branch }), { version: "1.1" })).toEqual({ branch });
    };
    fc.assert(fc.property(name, fc.constantFrom("old", "'old'", '"old"'), check), { seed: 1 });
  });

  it.each(["utf8", "utf16le"])("keeps %s, the BOM, CRLF and the mode", (encoding) => {
    const { repo, base, file, act } = project();
    const encode = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding);
    writeFiles(join(file, ".."), { "note.md": encode(note(base)) });
    chmodSync(file, 0o640);
    const { mode } = statSync(file);
    const head = commit(repo);
    act("mark");
    act("verify");
    expect([readFileSync(file), statSync(file).mode]).toEqual([encode(verified(head)), mode]);
  });

  it.each([
    ["# Plain\n", /no tracking fields/],
    ["---\ncommit: a\ncommit: b\n---\n", /bad\.md:3: /],
    ["---\ncommit: [a]\n---\n", /bad\.md:2: commit is not plain text/],
  ])("writes nothing when %j is among the files", (bad, message) => {
    const root = tempRepo({ "good.md": note("abcdef0"), "bad.md": bad });
    expect(() => track("mark", [join(root, "good.md"), join(root, "bad.md")])).toThrow(message);
    expect(readTree(root)["good.md"]).toBe(note("abcdef0"));
  });
});

describe("the command", () => {
  it("fails status until the document is verified", () => {
    const { repo, file } = project();
    const first = commit(repo, { "src/a.py": "two\n" });
    expect(skillpressJson(["track", "status", file], { cwd: repo })).toMatchObject({
      status: 1,
      json: { documents: [{ file, state: "stale", stale_since: first }] },
    });
    expect(skillpress(["track", "mark", file, "--repo", repo]).status).toBe(0);
    expect(skillpress(["track", "verify", file, "--repo", repo])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/1 file changed.*fresh/s),
    });
    expect(skillpress(["track", "status", "missing.md"], { cwd: repo }).status).toBe(2);
  });

  it("says unknown when git is not installed", () => {
    const { repo, file } = project();
    expect(skillpressJson(["track", "status", file, "--repo", repo], { env: { PATH: tempRepo() } })).toMatchObject({
      status: 1,
      json: { documents: [{ state: "unknown", stale_since: "unknown" }] },
    });
  });
});
