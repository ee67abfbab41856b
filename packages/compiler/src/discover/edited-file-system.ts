import { type FileSystem, memoryFileSystem } from "./file-system.ts";
import { childPath } from "./paths.ts";

/** New contents by path. Null removes a file. */
export type Edited = ReadonlyMap<string, Uint8Array | null>;

/** The files as they would be after a change that has not been made. */
export function editedFileSystem(base: FileSystem, edited: Edited): FileSystem {
  const written = memoryFileSystem(
    Object.fromEntries([...edited].flatMap(([path, bytes]) => (bytes ? [[path, bytes]] : []))),
  );
  /** A new file or folder is not in the base. */
  const ask = <Answer>(isEdited: boolean, question: (files: FileSystem) => Answer): Answer => {
    try {
      return question(base);
    } catch (error) {
      if (isEdited) return question(written);
      throw error;
    }
  };
  return {
    ...base,
    list(folder) {
      const added = written.list(folder);
      const entries = [...added, ...ask(added.length > 0, (files) => files.list(folder))];
      const byName = new Map(entries.map((entry) => [entry.name, entry]));
      return [...byName.values()].filter(({ name }) => edited.get(childPath(folder, name)) !== null);
    },
    stat: (file) => ask(edited.has(file), (files) => files.stat(file)),
    read: (file) => edited.get(file) ?? base.read(file),
  };
}
