// Where links lead, and what is wrong with them.
export {
  lookUpAnchor,
  missingAnchor,
  missingFile,
  PLACEHOLDER,
  wasMeantAsAnchor,
  wasMeantAsFile,
  wrongCase,
} from "../link/broken-links.ts";
export { PathFinder, splitTarget } from "../link/find-path.ts";
export { isWrittenTo, precedesOutput } from "../lower/outputs.ts";
