// How a text names a skill, an agent or a command, and what it means by that.
export { findMentions } from "../mentions/find.ts";
export { quote, readMeaning, sentenceAt } from "../mentions/meaning.ts";
export { Names } from "../mentions/names.ts";
export { type Place as TextPlace, Places } from "../mentions/place.ts";
export { type Callable, readSpelling, type Spelling } from "../mentions/spelling.ts";
export { findSwitchedOff } from "../mentions/switched-off.ts";
