import { sha256 } from "./hash.ts";

/** In a build folder: where files are written before they are renamed into place. */
export const STAGING_FOLDER = ".skillpress-staging";

/** Where a packed build's file waits, from before its checksums land until it is renamed. Readers look here too. */
export function stagedPath(path: string, hash: string): string {
  return `${STAGING_FOLDER}/${sha256(`${path}\0${hash}`)}`;
}
