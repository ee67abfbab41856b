import { existsSync, statSync } from "node:fs";
import { SkillpressError } from "@skillpress/model/error";
import { type PinnedManifest, readPins, writePins } from "@skillpress/model/formats/pins";
import { replaceFile } from "@skillpress/model/replace-file";
import { headFields } from "../track/git.ts";
import { readText } from "./read-text.ts";

/** Writes the manifest, with the project's commit. It replaces only an empty file or a pinned manifest. */
export function savePins(file: string, manifest: PinnedManifest, project: string): void {
  const earlier = readEarlier(file);
  const { repo, branch, commit, committed_at, stale_since, created_at, updated_at, ...tags } = earlier?.header ?? {};
  const now = new Date().toISOString().replace(/\.\d+/, "");
  const header = { ...headFields(project), created_at: created_at || now, updated_at, ...tags };
  if (earlier && updated_at && writePins({ ...manifest, header }) === writePins(earlier)) return;
  replaceFile(file, Buffer.from(writePins({ ...manifest, header: { ...header, updated_at: now } })));
}

function readEarlier(file: string): PinnedManifest | undefined {
  if (!existsSync(file)) return undefined;
  if (!statSync(file).isFile()) throw occupied(file);
  const text = readText(file);
  if (text.trim() === "") return undefined;
  if (!/^pin_format:/m.test(text)) throw occupied(file);
  return readPins(text, file);
}

function occupied(file: string): SkillpressError {
  return new SkillpressError("not-pins", `${file} exists and is not a pinned manifest, so it was left alone.`, {
    hint: "Give --out the path of a new file.",
    details: { file },
  });
}
