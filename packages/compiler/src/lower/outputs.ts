import { matchesOf } from "@skillpress/model/text";

const WRITES =
  /\b(?:(?:over)?writ(?:e|es|ing|ten)|(?:sav|creat|updat|generat|produc|stor|delet|remov)(?:e|es|ed|ing)|(?:append|add|record|edit|export|emit|persist|dump)(?:s|ed|ing)?|outputs?|puts?|log(?:s|ged)?|modify|keep|kept|go(?:es)?)\b/gi;
/** Between the verb and the path, these make the path something to go by. */
const READS =
  /\b(?:read|see|load|run|open|follow|consult|check|us(?:e|ing)|from|per|with|by|against|according|based|refer|conform|adher|match|describ|defin|shown|listed|specifi|documented|explain|as in|mind|go(?:es)? to|template|format|schema|style|rule|guid|convention|pattern|criteria|step|instruction)/i;
/** The path is the verb's object, or the place that it goes to. */
const LEADS_TO_PATH =
  /(?:^|\b(?:to|into|in|at|as|under))[\s:*]*(?:(?:the|a|an|new|your|file|path|called|named)[\s:*]+)*(?:`[^`]*`[\s,]*(?:(?:and|or) )?)*$/i;
const PASSIVE = /^\S*\s(?:is|gets|will be) (?:then )?(?:created|(?:over)?written)\b/i;
const IN_OTHER_LANGUAGES =
  /(?:写入|写到|保存[到至为在]|输出[到至]|记录[到在]|追加到|创建|(?:запиши|сохрани)(?:те)?[^.`]* в)[\s:：]*$/i;

/** Whether the words around a path tell an agent to write that file, so that the repo's own is not what is meant. */
export function isWrittenTo(before: string, after: string): boolean {
  const clause = before.split(/[.!?;]\s|\||\n\s*(?:\n|[-*+#]|\d+[.)])/).at(-1) ?? "";
  if (IN_OTHER_LANGUAGES.test(clause) || PASSIVE.test(after)) return true;
  const verb = matchesOf(
    clause.replace(/`[^`]*`/g, (code) => "_".repeat(code.length)),
    WRITES,
  ).at(-1);
  if (!verb) return false;
  const between = clause.slice(verb.index + verb[0].length);
  return LEADS_TO_PATH.test(between) && !READS.test(verb[0] + between.replace(/`[^`]*`/g, ""));
}

/** Whether a command's word is followed by the file that it writes. */
export function precedesOutput(word = ""): boolean {
  return /^(?:\d?>>?|-o|--out(?:put)?(?:-\w+)?|tee|touch)$/.test(word);
}
