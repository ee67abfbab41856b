import { join } from "node:path";
import {
  type Analysis,
  analyse,
  type CompileOptions,
  type Edited,
  type FileSettings,
} from "@skillpress/compiler/compile";
import { DEFAULT_OUT } from "@skillpress/compiler/repo";
import { errorCode } from "@skillpress/model/error";
import { realFuturePath } from "@skillpress/model/real-path";
import type { CheckOptions } from "../options.ts";
import type { Reading } from "../repo.ts";

/** Reads and links a repo as a build would, without the work that only artifacts need. */
export async function readRepo(
  options: CheckOptions,
  edited?: Edited,
): Promise<{ analysis: Analysis; readings: Map<string, Reading> }> {
  const readings = new Map<string, Reading>();
  const inspect: FileSettings["inspect"] = (file, readingFaults) => readings.set(file.path, { ...file, readingFaults });
  return { analysis: await analyseQuickly(options, { inspect }, edited), readings };
}

/** Cuts no file into sections, unless something needs those. */
export async function analyseQuickly(
  options: CompileOptions,
  settings: Partial<FileSettings>,
  edited?: Edited,
): Promise<Analysis> {
  const read = (shortcuts: Partial<FileSettings>): Promise<Analysis> =>
    analyse(options, realFuturePath(join(options.root ?? ".", DEFAULT_OUT)), shortcuts, edited).catch((error) => {
      if (errorCode(error) !== "output-holds-sources") throw error;
      return analyse(options, undefined, shortcuts, edited);
    });

  // A user's pass must see the atoms that a build would show it.
  if (options.passes?.length) return read(settings);
  const quick = await read({ ...settings, sectionTokens: Infinity });
  // An edge or a pin may name a section that exists only because its file is long.
  const mayNeedSections = quick.diagnostics.some(({ rule }) =>
    /^(?:graph\/|contract\/|input\/unresolved-pin$)/.test(rule),
  );
  return mayNeedSections ? read(settings) : quick;
}
