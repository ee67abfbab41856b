import type { Draft, Fields } from "./draft.ts";
import type { FileFormat } from "./format.ts";

/** An agent as most hosts keep it: a file in `agents/` with its name and description, and then the host's own keys. */
export function markdownAgent(ownKeys: (draft: Draft) => Fields): FileFormat {
  return {
    path: ([name]) => `agents/${name}.md`,
    write: (draft) => draft.markdown({ name: draft.name, description: draft.description(), ...ownKeys(draft) }),
  };
}
