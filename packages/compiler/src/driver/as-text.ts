import { isShardPath, SEARCH_INDEX_FILE, sourcePath } from "@skillpress/model/layout";
import type { Artifact, Artifacts } from "../emit/artifact.ts";
import { isShared } from "./threads/shared-memory.ts";

/** A build carries most of its text as UTF-8. Callers of the API get strings, but for the sources and the binary files. */
export function withTextArtifacts<Result extends { artifacts: Artifacts }>(result: Result): Result {
  const artifacts: Artifacts = new Map();
  for (const [path, { content, executable, sha256 }] of result.artifacts) {
    artifacts.set(path, { content: forCaller(path, content), ...(executable && { executable }), sha256 });
  }
  return { ...result, artifacts };
}

function forCaller(path: string, content: Artifact["content"]): Artifact["content"] {
  if (typeof content === "string") return content;
  // Copies, since many of Node's functions refuse shared memory.
  if (path.startsWith(sourcePath(""))) return isShared(content) ? Buffer.from(content) : content;
  if (path === SEARCH_INDEX_FILE || isShardPath(path)) return content.slice();
  return Buffer.from(content.buffer, content.byteOffset, content.length).toString();
}
