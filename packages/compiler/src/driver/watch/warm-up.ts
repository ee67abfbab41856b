import { setImmediate } from "node:timers/promises";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildResult } from "../../api.ts";
import { isMarkdown } from "../../discover/paths.ts";
import { compile } from "../compile.ts";

const FILES = 10;
const REHEARSALS = 2;
const MOST_BYTES_EACH = 20_000;

/**
 * Compiles a few of the repo's files and then links the whole, to no purpose, while nothing else waits. A first build
 * has run that code once at most, and the first few saves would each take much longer.
 */
export async function warmUp(
  { manifest, artifacts, summary }: BuildResult,
  rehearse: () => Promise<void>,
  isIdle: () => boolean,
): Promise<void> {
  const paths = manifest?.files.map(({ path }) => path).filter(isMarkdown) ?? [];
  for (let index = 0; index < paths.length; index += Math.ceil(paths.length / FILES)) {
    await setImmediate();
    if (!isIdle()) return;
    const content = artifacts.get(sourcePath(paths[index] as string))?.content;
    if (content && content.length <= MOST_BYTES_EACH)
      await compile({ files: { "SKILL.md": content }, parser: summary.parser });
  }
  for (let done = 0; manifest && done < REHEARSALS; done++) {
    await setImmediate();
    // What has gone wrong since the first build is for the next one to report.
    if (isIdle()) await rehearse().catch(() => {});
  }
}
