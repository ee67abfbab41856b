import { sha256 } from "@skillpress/model/hash";

/** A file of the build. */
export interface BuiltFile {
  content: string | Uint8Array;
  executable?: boolean;
  /** Of the content, in hex. */
  sha256?: string;
}

/** The same, inside the compiler. */
export interface Artifact extends BuiltFile {
  /** The same content, where it lies in several places. Asking for `content` then makes a copy. */
  parts?: readonly Uint8Array[];
}

/** By path relative to the build folder, with `/`. */
export type Artifacts = Map<string, Artifact>;

export function hashed(content: Artifact["content"]): Artifact {
  return { content, sha256: sha256(content) };
}

export function hashOf(artifact: Artifact): string {
  return artifact.sha256 ?? sha256(artifact.content);
}

/** A file whose content lies in several places, and is put together only for a caller that asks for it. */
export class FileInParts implements Artifact {
  constructor(
    readonly parts: readonly Uint8Array[],
    readonly sha256?: string,
    readonly executable?: boolean,
  ) {}

  get content(): Uint8Array {
    return Buffer.concat(this.parts);
  }
}
