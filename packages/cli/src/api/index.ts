// The `skillpress` package. Whatever is exported here must keep working for good.
export type { BuildOptions, BuildResult, CompileOptions, CompileResult } from "@skillpress/compiler/api";
export { build } from "@skillpress/compiler/build";
export { compile } from "@skillpress/compiler/compile";
export type { Atom } from "@skillpress/model/atom";
export type { Diagnostic } from "@skillpress/model/diagnostic";
export { SkillpressError } from "@skillpress/model/error";
export type { Manifest } from "@skillpress/model/formats/manifest";
