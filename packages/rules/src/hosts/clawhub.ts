import type { KeyTypes } from "./value-types.ts";

/** ClawHub, as of late 2026. */
export const CLAWHUB = {
  name: "ClawHub",
  keys: { version: "string" } satisfies KeyTypes,
  license: "MIT-0",
  bundleMegabytes: 50,
  metadataKey: "openclaw",
  /** Under `metadata.openclaw`. */
  metadata: {
    requires: "mapping",
    os: "string-list",
    primaryEnv: "string",
    skillKey: "string",
    emoji: "string",
    homepage: "string",
    always: "boolean",
    envVars: "any",
    install: "any",
  } satisfies KeyTypes,
  /** Under `metadata.openclaw.requires`. */
  requires: {
    env: "string-list",
    bins: "string-list",
    anyBins: "string-list",
    config: "string-list",
  } satisfies KeyTypes,
};
