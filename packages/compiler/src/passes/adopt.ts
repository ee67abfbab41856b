import { diagnostic } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { foldCase } from "@skillpress/model/ids";
import { CHECKSUMS_FILE, isContainedPath, REPORT_FILE } from "@skillpress/model/layout";
import { VERB_NAMES } from "@skillpress/model/verbs";
import * as z from "zod";
import { type Artifact, hashed } from "../emit/artifact.ts";
import type { LinkedBuild } from "../emit/linked-build.ts";
import { TakenPaths } from "../emit/taken-paths.ts";
import type { Graph } from "../link/graph.ts";
import { nodeAt } from "../link/node.ts";
import type { InferredEdge, Pass, TextEdit } from "../pass.ts";
import type { BuiltInPass, Verdict } from "./built-in-pass.ts";
import { PassFailure, pluginRule } from "./failure.ts";
import { viewOfBuild, viewOfFile, viewOfGraph } from "./views.ts";

const NAME = /^[a-z\d]+(?:-[a-z\d]+)*$/;

const position = z.int().min(1);
const EDIT = z.object({ start: z.int().min(0), end: z.int().min(0), text: z.string() });
const EDGE = z.object({
  source: z.string(),
  target: z.string(),
  type: z.enum(VERB_NAMES.filter((verb) => verb !== "extends")),
  label: z.string().optional(),
  when: z.string().optional(),
  evidence: z.object({ file: z.string(), line: position, text: z.string() }).optional(),
});
const FINDING = z.object({
  rule: z.string().regex(NAME).optional(),
  severity: z.enum(["error", "warning", "note"]).default("warning"),
  file: z.string(),
  line: position.default(1),
  column: position.default(1),
  message: z.string(),
  hint: z.string().optional(),
  fix: z.array(EDIT).optional(),
});
const FILE = z.tuple([z.string(), z.union([z.string(), z.instanceof(Uint8Array)])]);

export function adoptAll(passes: readonly Pass[]): BuiltInPass[] {
  const names = new Set<string>();
  for (const pass of passes) {
    const name: unknown = pass?.name;
    if (typeof name !== "string" || !NAME.test(name) || names.has(name)) {
      throw new SkillpressError("invalid-pass", `A pass cannot be called ${JSON.stringify(name)}.`, {
        hint: 'Give each pass a name of its own, in lower-case words joined by hyphens, such as "owners-list".',
        exitCode: 2,
      });
    }
    names.add(name);
  }
  return passes.map(adopt);
}

/** Shows a user's pass only the public views, and checks all that it returns. */
function adopt(pass: Pass): BuiltInPass {
  // Apart from ours, so that a new built-in pass can never clash with it.
  const name = pluginRule(pass.name);
  const guard = <Result>(hook: keyof Pass, file: string, call: () => Result): Result => {
    try {
      return call();
    } catch (error) {
      throw new PassFailure(pass.name, hook, file, error);
    }
  };
  const adopted: BuiltInPass = { name, readsArtifacts: true };
  if (pass.transform) {
    adopted.transform = (file) =>
      guard("transform", file.path, () => toEdits(listOf(EDIT, pass.transform?.(viewOfFile(file))), file.lines.text));
  }
  if (pass.collect) {
    adopted.collect = (file) => guard("collect", file.path, () => toJson(pass.collect?.(viewOfFile(file))));
  }
  if (pass.infer) {
    adopted.infer = (graph) =>
      guard("infer", ".", () => toEdges(listOf(EDGE, pass.infer?.(viewOfGraph(graph, name))), graph));
  }
  if (pass.validate) {
    adopted.validate = (graph) =>
      guard("validate", ".", () =>
        listOf(FINDING, pass.validate?.(viewOfGraph(graph, name))).map((found) => toVerdict(found, pass, graph)),
      );
  }
  if (pass.emit) {
    adopted.emit = (build) =>
      guard("emit", ".", () => toFiles(listOf(FILE, pass.emit?.(viewOfBuild(build, name))), build));
  }
  return adopted;
}

function refusePromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  // Or its rejection would end the process.
  result.catch(() => {});
  throw new Error("It returned a promise, and hooks are synchronous.");
}

function listOf<Item>(schema: z.ZodType<Item>, result: Iterable<unknown> | undefined): Item[] {
  refusePromise(result);
  if (result && !result[Symbol.iterator]) throw new Error("It must return a list, or nothing.");
  return [...(result || [])].map((item) => {
    const { data, error } = schema.safeParse(item);
    if (error) throw new Error(`It returned an item that is not valid. ${z.prettifyError(error)}`);
    return data;
  });
}

/** So that it is the same whether or not it has been through the cache. */
function toJson(result: unknown): unknown {
  refusePromise(result);
  return result === undefined ? undefined : JSON.parse(JSON.stringify(result));
}

function toEdits(edits: TextEdit[], text: string): TextEdit[] {
  let reached = 0;
  for (const { start, end } of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < reached || end < start || end > text.length)
      throw new Error(`The edit from ${start} to ${end} overlaps another, or is not within the text.`);
    reached = end;
  }
  // Offsets must still hold once the result has been decoded.
  return edits.map((edit) => ({ ...edit, text: edit.text.replace(/\r\n?/g, "\n").replace(/^\ufeff+/, "") }));
}

function toEdges(edges: InferredEdge[], { symbols }: Graph): InferredEdge[] {
  const unknown = edges.flatMap(({ source, target }) => [source, target]).find((id) => !symbols.byId.has(id));
  if (unknown !== undefined) throw new Error(`An edge names ${JSON.stringify(unknown)}, which is no atom's id.`);
  return edges;
}

function toVerdict(found: z.output<typeof FINDING>, pass: Pass, { symbols }: Graph): Verdict {
  const { severity, rule = pass.name, fix, line } = found;
  const file = symbols.byPath.get(found.file);
  return {
    diagnostic: diagnostic(severity, found, { ...found, rule: pluginRule(rule) }),
    ids: file && [nodeAt(file, line).id],
    fix,
  };
}

function toFiles(files: z.output<typeof FILE>[], { artifacts }: LinkedBuild): [string, Artifact][] {
  const taken = new TakenPaths([...artifacts.keys(), CHECKSUMS_FILE, REPORT_FILE]);
  return files.map(([path, content]) => {
    // Atoms' folders start with `@`, and the writer's own files with `.skillpress-`.
    if (!isContainedPath(path) || /^@|^\.skillpress-|\\/.test(foldCase(path)))
      throw new Error(`${JSON.stringify(path)} cannot be the path of a file that a pass adds.`);
    if (taken.blocks(path)) throw new Error(`${JSON.stringify(path)} clashes with another file of the build.`);
    taken.add(path);
    return [path, hashed(content)];
  });
}
