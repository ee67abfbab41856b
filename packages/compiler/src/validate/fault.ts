import type { Diagnostic } from "@skillpress/model/diagnostic";

export interface Fault {
  diagnostic: Diagnostic;
  /** The atoms that cannot be published if this is an error. */
  ids: string[];
}
