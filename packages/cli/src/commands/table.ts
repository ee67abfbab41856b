import type { Command } from "commander";
import { defineActivate } from "./activate/define.ts";
import { defineAgentsMd } from "./agents-md/define.ts";
import { defineAudit } from "./audit/define.ts";
import { defineBuild } from "./build/define.ts";
import { defineCheck } from "./check/define.ts";
import { defineConvert } from "./convert/define.ts";
import { defineDiff } from "./diff/define.ts";
import { defineEval } from "./eval/define.ts";
import { defineGenerate } from "./generate/define.ts";
import { defineGraph } from "./graph/define.ts";
import { defineHarvest } from "./harvest/define.ts";
import { defineInit } from "./init/define.ts";
import { defineInstall } from "./install/define.ts";
import { defineMcp } from "./mcp/define.ts";
import { definePack } from "./pack/define.ts";
import { definePin } from "./pin/define.ts";
import { definePublish } from "./publish/define.ts";
import { defineRegistry } from "./registry/define.ts";
import { defineResolve } from "./resolve/define.ts";
import { defineSearch } from "./search/define.ts";
import { defineShow } from "./show/define.ts";
import { defineSkills } from "./skills/define.ts";
import { defineSplit } from "./split/define.ts";
import { defineSubjects } from "./subjects/define.ts";
import { defineTrack } from "./track/define.ts";
import { defineValidateOutput } from "./validate-output/define.ts";
import { defineVerify } from "./verify/define.ts";

interface CommandGroup {
  heading: string;
  commands: ((program: Command) => void)[];
}

/** Every command, in the order of `--help`. A definition imports only what it needs to read its arguments. */
export const COMMAND_GROUPS: readonly CommandGroup[] = [
  {
    heading: "Build and check",
    commands: [defineInit, defineBuild, defineGenerate, defineCheck, defineAudit, defineSplit],
  },
  {
    heading: "Use a build",
    commands: [
      defineShow,
      defineSearch,
      defineResolve,
      defineValidateOutput,
      defineActivate,
      defineGraph,
      defineEval,
      defineMcp,
    ],
  },
  {
    heading: "Guide an agent in a project",
    commands: [defineSubjects, defineHarvest, definePin, defineTrack, defineAgentsMd, defineSkills],
  },
  {
    heading: "Release and share",
    commands: [defineDiff, defineConvert, definePack, defineVerify, definePublish, defineInstall, defineRegistry],
  },
];
