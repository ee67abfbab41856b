import { sum } from "@skillpress/model/collections";
import { readPins } from "@skillpress/model/formats/pins";
import { requireFolder } from "@skillpress/model/named-path";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { readNominations, readSignals } from "@skillpress/offline/pin/read-lists";
import { readText } from "@skillpress/offline/pin/read-text";
import { savePins } from "@skillpress/offline/pin/save";
import { validateNominations } from "@skillpress/offline/pin/validate";
import { survey } from "@skillpress/offline/survey/survey";
import { Build } from "@skillpress/runtime/build";
import { comparePins } from "@skillpress/runtime/pins";
import { printMessage } from "../../print/message.ts";
import { printJson } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";
import { printPinned, printVerification } from "./print.ts";

interface Options extends ReaderOptions {
  project: string;
  nominations?: string[];
  signals?: string;
  out?: string;
  verify?: string;
}

export function run(options: Options): ExitCode {
  // Each has read all that it needs of the build before it writes or prints.
  return onLatestBuild(() => {
    const build = new Build(options.dir);
    return options.verify ? verify(build, options.verify, options) : pin(build, options);
  });
}

function pin(build: Build, { project, nominations: files = [], signals: signalsFile, out, json }: Options): ExitCode {
  requireFolder(project, "Give --project the root of the project that the skills will work on.");
  const wanted = signalsFile ? readSignals(readText(signalsFile), signalsFile) : undefined;
  const surveyed = files.length === 0 ? survey(build.manifest, project) : undefined;
  const result = validateNominations(build, {
    project,
    nominations: surveyed?.nominations ?? files.flatMap((file) => readNominations(readText(file), file)),
    signals: wanted ?? surveyed?.signals ?? [],
  });

  const { name: pack, version } = build.manifest;
  // An empty manifest would pass every later verification, so it never replaces a real one.
  const written = result.pinned.length > 0 ? out : undefined;
  if (written) savePins(written, { pack, version, pins: result.pinned }, project);
  if (json) {
    printJson({
      ...result,
      total_tokens: sum(result.pinned, ({ tokens }) => tokens),
      ...(written && { out: written }),
      ...(surveyed && { nominations: surveyed.nominations, regions: surveyed.regions }),
    });
  } else printPinned(result, surveyed, written);
  if (written === out) return 0;
  printMessage("error", "Nothing was pinned, so no manifest was written.");
  return 1;
}

function verify(build: Build, file: string, { json }: Options): ExitCode {
  const { pins } = readPins(readText(file), file);
  const { gone, changed } = comparePins(pins, build.manifest);
  const failed = new Set([...gone, ...changed]);
  const pinned = pins.filter((pin) => !failed.has(pin));
  const dropped = [
    ...gone.map(({ anchor, file }) => ({ anchor, file, reason: "gone" })),
    ...changed.map(({ anchor, file }) => ({ anchor, file, reason: "changed" })),
  ];
  if (json) printJson({ pinned, dropped, uncovered: [] });
  else printVerification(pins.length, dropped);
  return dropped.length > 0 ? 1 : 0;
}
