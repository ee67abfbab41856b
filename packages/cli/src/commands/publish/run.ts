import { SkillpressError, wrongUsage } from "@skillpress/model/error";
import { noRemote } from "@skillpress/registry/client/address";
import { publish } from "@skillpress/registry/client/publish";
import { Remote } from "@skillpress/registry/client/remote";
import { printJson } from "../../print/terminal.ts";
import type { CommonOptions } from "../define.ts";
import { addressesFrom, networkFrom, tokenFromEnvironment } from "./environment.ts";
import type { RemoteOptions } from "./options.ts";

export async function run(options: CommonOptions & RemoteOptions, tarball: string): Promise<0> {
  const [address, second] = addressesFrom(options);
  if (!address) throw noRemote("publish to");
  if (second) {
    throw wrongUsage("A token is for one registry, so publish takes one --remote.", "Run it once for each registry.");
  }
  const token = tokenFromEnvironment();
  if (!token) {
    throw new SkillpressError("no-token", "Publishing needs a token, and SKILLPRESS_TOKEN is not set.", {
      hint: "Whoever runs the registry makes one with `skillpress registry token @scope`.",
    });
  }
  const published = await publish(tarball, new Remote(address, networkFrom(options), token));
  const { name, version, sha256, url } = published;
  if (options.json) printJson(published);
  else process.stdout.write(`Published ${name} ${version}\n  ${url}\n  sha256 ${sha256}\n`);
  return 0;
}
