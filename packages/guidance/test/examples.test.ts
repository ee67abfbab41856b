import { ALL_RULES } from "@skillpress/cli/rule-sets";
import { RULES } from "@skillpress/guidance/registry";
import { testExamples } from "../../rules/test/test-examples.ts";

testExamples(RULES, new URL("../src/rules", import.meta.url), ALL_RULES);
