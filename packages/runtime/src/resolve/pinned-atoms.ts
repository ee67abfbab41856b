import { readFileSync } from "node:fs";
import type { Atom } from "@skillpress/model/atom";
import { decodeText } from "@skillpress/model/decode";
import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { type Pin, readPins } from "@skillpress/model/formats/pins";
import { pinSetPath } from "@skillpress/model/layout";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import type { BuildSet } from "../build-set.ts";
import { comparePins } from "../pins.ts";

interface PinnedAtoms {
  atoms: Atom[];
  warnings: string[];
}

const MAX_LISTED = 8;

/** The atoms of a pinned manifest, given by its path or by the name of one of the build's pin sets. */
export function loadPinnedAtoms(build: BuildSet, source: string): PinnedAtoms {
  const { pins } = readPins(decodeText(readFile(source) ?? readPinSet(build, source)).text, source);
  const { found, gone, changed } = comparePins(pins, build.manifest);
  if (gone.length > 0) {
    const listed = gone.slice(0, MAX_LISTED).map(label);
    if (gone.length > MAX_LISTED) listed.push(`${gone.length - MAX_LISTED} more`);
    throw new SkillpressError("pin-gone", `${source} pins ${listWords(listed, "and")}, which this build lacks.`, {
      hint: "Check that this is the build that it was pinned against, or run `skillpress pin` again.",
      details: { gone },
    });
  }
  return {
    atoms: [...new Set(found.map(({ atom }) => atom))],
    warnings: changed.map((pin) => `${label(pin)} has changed since it was pinned.`),
  };
}

function label({ anchor, file, id }: Pin): string {
  return anchor === id ? id : `${file}#${anchor}`;
}

function readFile(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "EISDIR") return undefined;
    throw new SkillpressError("no-pins", `${path} cannot be read: ${errorMessage(error)}`, { exitCode: 2 });
  }
}

function readPinSet(build: BuildSet, name: string): Buffer {
  // A project that has only installed packs has no pin sets.
  const paths = build.parts.find(({ prefix }) => prefix === "")?.build.paths() ?? [];
  if (paths.includes(pinSetPath(name))) return build.read(pinSetPath(name));
  const names = paths.flatMap((path) => {
    const stem = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));
    return path === pinSetPath(stem) ? stem : [];
  });
  const listing =
    names.length > 0
      ? `The build has ${listWords(names, "and")}.`
      : "`skillpress pin --out FILE` writes a file, and `pins` in skillpress.yaml names a set.";
  throw new SkillpressError("no-pins", `"${name}" is neither a file nor a pin set of this build.`, {
    hint: didYouMean(name, names) ?? listing,
    exitCode: 2,
  });
}
