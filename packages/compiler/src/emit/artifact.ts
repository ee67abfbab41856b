/** A file of the build. */
export interface Artifact {
  content: string | Uint8Array;
  executable?: boolean;
}

/** By path relative to the build folder, with `/`. */
export type Artifacts = Map<string, Artifact>;
