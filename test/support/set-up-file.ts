import { afterAll, vi } from "vitest";
import { cleanUp } from "./clean-up.ts";

// Test files share their modules, so a hook in a helper would hold for the first file only. This runs before each.
afterAll(async () => {
  vi.unstubAllEnvs();
  await cleanUp();
});
