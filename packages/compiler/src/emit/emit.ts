import type { Atom } from "@skillpress/model/atom";
import type { AtomNode } from "../link/node.ts";
import type { BuiltInPass } from "../passes/built-in-pass.ts";
import { reportingFailure } from "../passes/failure.ts";
import type { Artifacts } from "./artifact.ts";
import type { Contents, LinkedBuild } from "./linked-build.ts";
import { unpackedFiles } from "./packed/unpacked.ts";
import type { EmitTools } from "./tools.ts";
import { WrittenAtom } from "./written-atom.ts";

/** The files of a build, in memory: each atom's own, then each pass's, then the checksums of them all. */
export async function emit(all: readonly BuiltInPass[], contents: Contents, tools: EmitTools): Promise<Artifacts> {
  const { manifest, graph, diagnostics, settings } = contents;
  const passes = all.filter(({ layout = settings.layout }) => layout === settings.layout);
  const isPacked = settings.layout === "packed";
  const { files, memos } = tools;
  const before = memos.of<Atom, WrittenAtom>(emit);
  const write = (atom: Atom, { draft }: AtomNode): WrittenAtom =>
    tools.atomCache?.write(atom, draft) ?? new WrittenAtom(atom, draft);
  const atoms = (isPacked ? [] : manifest.atoms).map(
    (atom, index) => before.get(atom) ?? before.set(atom, write(atom, graph.nodes[index] as AtomNode)),
  );
  files.startWith(atoms);
  tools.onAtomFiles?.(files.artifacts);
  const unpack = isPacked ? unpackedFiles(contents) : undefined;
  const read: LinkedBuild["read"] = (path) => files.artifacts.get(path)?.content ?? unpack?.(path);
  const build = { ...contents, atoms, artifacts: files.artifacts, read, tools };
  const run = async (pass: BuiltInPass): Promise<void> => {
    const emitted = await reportingFailure(diagnostics, () => pass.emit?.(build));
    for (const [path, artifact] of emitted ?? []) files.add(path, artifact);
  };

  const independent = Promise.all(passes.filter(({ readsArtifacts }) => !readsArtifacts).map(run));
  const finishChecksums = files.beginChecksums(memos);
  await independent;
  for (const pass of passes) if (pass.readsArtifacts) await run(pass);
  finishChecksums();
  return files.artifacts;
}
