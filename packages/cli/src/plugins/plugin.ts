import type { Pass } from "@skillpress/compiler/pass";
import type { DomainHooks } from "@skillpress/runtime/hooks/hooks";

/** The default export of a module that `skillpress.yaml` lists. It may also export a list of them. */
export interface Plugin<Collected = unknown> extends Pass<Collected>, DomainHooks {}
