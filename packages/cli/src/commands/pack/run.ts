import { pack } from "@skillpress/pack/pack";
import { printJson } from "../../print/terminal.ts";

export async function run(options: { dir: string; out: string }): Promise<0> {
  printJson(await pack(options));
  return 0;
}
