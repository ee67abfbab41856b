// Where links lead, and what is wrong with them.
export {
  lookUpAnchor,
  missingAnchor,
  missingFile,
  wasMeantAsAnchor,
  wasMeantAsFile,
  wrongCase,
} from "../link/broken-links.ts";
export { PathFinder, splitTarget } from "../link/find-path.ts";
export { isWrittenTo } from "../lower/outputs.ts";
