import type { Atom } from "@skillpress/model/atom";
import type { AtomNode } from "../link/node.ts";
import type { BuiltInPass } from "../passes/built-in-pass.ts";
import { reportingFailure } from "../passes/failure.ts";
import type { Artifacts } from "./artifact.ts";
import type { Contents } from "./linked-build.ts";
import type { EmitTools } from "./tools.ts";
import type { WrittenAtom } from "./written-atom.ts";

/** The files of a build, in memory: each atom's own, then each pass's, then the checksums of them all. */
export async function emit(passes: readonly BuiltInPass[], contents: Contents, tools: EmitTools): Promise<Artifacts> {
  const { manifest, graph, diagnostics } = contents;
  const { files, memos } = tools;
  const before = memos.of<Atom, WrittenAtom>(emit);
  const atoms = manifest.atoms.map(
    (atom, index) =>
      before.get(atom) ?? before.set(atom, tools.writeAtom(atom, (graph.nodes[index] as AtomNode).draft)),
  );
  files.startWith(atoms);
  tools.onAtomFiles?.(files.artifacts);
  const build = { ...contents, atoms, artifacts: files.artifacts, tools };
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
