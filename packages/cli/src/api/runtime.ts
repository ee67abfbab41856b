// The `skillpress/runtime` package. Whatever is exported here must keep working for good.

import type { Level } from "@skillpress/model/atom";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { type ActivateOptions, type Activation, activate } from "@skillpress/runtime/activate/activate";
import { Build } from "@skillpress/runtime/build";
import type { EvalCase } from "@skillpress/runtime/evaluate/cases";
import { type Evaluation, evaluate } from "@skillpress/runtime/evaluate/evaluate";
import type { DomainHooks } from "@skillpress/runtime/hooks/hooks";
import { type OutputRequest, type OutputValidation, validateOutput } from "@skillpress/runtime/hooks/validate-output";
import { Library } from "@skillpress/runtime/library/library";
import type { Resolution } from "@skillpress/runtime/resolve/resolution";
import { type ResolveRequest, resolve } from "@skillpress/runtime/resolve/resolve";
import { resolutionText } from "@skillpress/runtime/resolve/text";
import { type SearchOptions, type SearchResults, search } from "@skillpress/runtime/search/search";
import { type Shown, show } from "@skillpress/runtime/show";

export type { Atom } from "@skillpress/model/atom";
export { SkillpressError } from "@skillpress/model/error";
export type {
  ActivateOptions,
  Activation,
  DomainHooks,
  EvalCase,
  Evaluation,
  Level,
  Manifest,
  OutputRequest,
  OutputValidation,
  Resolution,
  ResolveRequest,
  SearchOptions,
  SearchResults,
  Shown,
};

/** Each method answers as the command of its name does with `--json`, from the folder's latest build. */
export interface Runtime {
  /** The build folder, absolute. Resolve the paths in results against it. */
  readonly dir: string;
  /** With the atoms and files of the installed packs. */
  readonly manifest: Manifest;
  search(query: string, options?: SearchOptions): SearchResults;
  /** `text` is the whole set, ready for a prompt. */
  resolve(request: ResolveRequest): Resolution & { text: string };
  show(targets: string | readonly string[], options?: { level?: Level }): { results: Shown[] };
  activate(options?: ActivateOptions): Activation;
  evaluate(cases: readonly EvalCase[], options?: Pick<ResolveRequest, "budget">): Evaluation;
  /** Checks finished work against the atoms that `resolve` loads for the request. It needs a hook that does so. */
  validateOutput(output: string, request: OutputRequest): OutputValidation;
}

/** Opens a build folder, by default `PRIME_DIR` or else `dist`, with the packs installed beside or above it. */
export function openBuild(
  dir: string = process.env.PRIME_DIR || "dist",
  { hooks }: { hooks?: readonly DomainHooks[] } = {},
): Runtime {
  let opened = onLatestBuild(() => new Library(dir, hooks));
  const answer = <Result>(use: (build: Library) => Result): Result =>
    onLatestBuild(() => {
      opened = opened.latest();
      return use(opened);
    });
  return {
    dir: opened.dir,
    get manifest() {
      return answer((build) => build.manifest);
    },
    search: (query, options) => answer((build) => search(build, query, options)),
    resolve: (request) =>
      answer((build) => {
        const resolution = resolve(build, request);
        return { ...resolution, text: resolutionText(build, resolution) };
      }),
    show: (targets, { level = "full" } = {}) => ({ results: answer((build) => show(build, [targets].flat(), level)) }),
    activate: (options) => answer((build) => activate(build, options)),
    evaluate: (cases, options) =>
      answer((build) => evaluate(build.own ?? new Build(build.dir), cases, options?.budget)),
    validateOutput: (output, request) => answer((build) => validateOutput(build, output, request)),
  };
}
