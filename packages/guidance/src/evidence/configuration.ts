import { basename } from "node:path";
import { loadSettings } from "@skillpress/compiler/config";
import { CONFIG_FILES, Corpus, diskFileSystem, realRoot } from "@skillpress/compiler/repo";
import { AGENTSKILL_CONFIG, readSigning } from "../agents-md/signing.ts";
import { quote } from "./quote.ts";
import type { Repo } from "./repo.ts";

export interface Configuration {
  /** The file that decides `signature`, or `default`. */
  source: string;
  /** Null when that file cannot be read. */
  signature: boolean | null;
}

/** As `validate` and `apply` will read it. Its faults join the repo's problems. */
export async function readConfiguration(repo: Repo): Promise<Configuration> {
  const root = realRoot(repo.root);
  const corpus = new Corpus(diskFileSystem(root));
  const { settings, diagnostics } = await loadSettings((path) => corpus.read(path), basename(root), {});
  const { wanted, source, fault } = readSigning(corpus, settings);
  const ours = repo.find(".", ...CONFIG_FILES);
  const error = diagnostics.find(({ file, severity }) => file === ours && severity === "error");
  if (error) repo.problems.set(error.file, quote(`Line ${error.line}: ${error.message}`));
  if (fault) repo.problems.set(AGENTSKILL_CONFIG, `Cannot be read at line ${fault.line}: ${fault.cause}`);
  const file = settings.agentsMd?.signature === undefined ? source === AGENTSKILL_CONFIG && source : ours;
  return { source: file || "default", signature: wanted ?? null };
}
