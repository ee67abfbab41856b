import { WholeBundle } from "./whole-bundle.ts";

const bundle = new WholeBundle("compile-worker");
bundle.run(bundle.compile(bundle.shippedBytecode()));
