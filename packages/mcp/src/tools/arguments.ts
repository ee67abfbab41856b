import { LEVELS } from "@skillpress/model/atom";
import * as z from "zod";

export const SIZES = "summary is one line, core (up to 200 tokens) is enough to act on, full is the whole text.";
export const level = z.enum(LEVELS);
export const intent = z
  .record(z.string(), z.string())
  .optional()
  .describe(
    'Facts about the task that switch on conditional requirements, as strings, such as {"diet": "vegetarian"}.',
  );
export const cursor = z.string().optional().describe("Only for the next page of a long answer, which gives it.");
