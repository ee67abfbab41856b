import { basename } from "node:path";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import type { CompileOptions } from "../api.ts";
import { loadSettings } from "../config/load-settings.ts";
import { findMisnamedFiles } from "../config/misnamed-files.ts";
import { refusePlugins } from "../config/refuse-plugins.ts";
import type { Settings } from "../config/settings.ts";
import { arrangeTemplates } from "../templates/arrange.ts";
import { chooseContents } from "./choose-contents.ts";
import { Corpus } from "./corpus.ts";
import type { FileSystem } from "./file-system.ts";
import { setOutputAside } from "./output-folder.ts";

/** Where a build's sources are. */
export interface Origin {
  fileSystem: FileSystem;
  /** Its real path, if it is a whole repo on disk. */
  root?: string;
  /** The real path of the folder that artifacts are meant for, which holds no sources. */
  out?: string;
}

/** Finds the repo's files and reads its configuration. */
export async function discover(
  { fileSystem, root, out }: Origin,
  options: CompileOptions,
): Promise<{ corpus: Corpus; settings: Settings; diagnostics: Diagnostic[] }> {
  const corpus = new Corpus(fileSystem);
  const folderName = basename(root ?? options.root ?? "pack");
  const { settings, diagnostics } = await loadSettings((path) => corpus.read(path), folderName, options);
  if (options.plugins === undefined) refusePlugins(settings.plugins);
  arrangeTemplates(corpus, settings);
  corpus.arrange(settings);
  chooseContents(corpus, settings);
  const misnamed = findMisnamedFiles(corpus.paths());
  if (root !== undefined && out !== undefined) setOutputAside(corpus, root, out);
  return { corpus, settings, diagnostics: [...diagnostics, ...misnamed] };
}
