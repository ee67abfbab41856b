import { RULES } from "@skillpress/rules/registry";
import { testExamples } from "./test-examples.ts";

testExamples(RULES, new URL("../src/rules", import.meta.url));
