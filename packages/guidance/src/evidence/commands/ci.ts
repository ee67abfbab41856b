import { posix } from "node:path";
import { isRecord } from "@skillpress/model/collections";
import { parseYaml, tableAt, texts } from "@skillpress/model/ecosystems/parsed-data";
import { type Fact, fact } from "../fact.ts";
import { quote, quoteIfText } from "../quote.ts";
import type { Repo } from "../repo.ts";
import { type Command, mostUsefulFirst, purposeOf } from "./command.ts";

const WORKFLOW = /^(?:\.github\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config|azure-pipelines|\.travis)\.ya?ml$/;
/** A shell script that is the CI job, whichever service starts it. */
const CI_SCRIPT = /^\.?ci\/(?:run|ci|build|test|check)(?:\.(?:ba)?sh)?$|^(?:(?:scripts?|bin)\/)?ci(?:build)?(?:\.sh)?$/;
/** Lines that a contributor would not type: shell plumbing, and the set-up of the runner. */
const PLUMBING =
  /^(?:[#(){}[\]"'$|&<>-]|\w+=(?:\S*$|["'$(])|(?:echo|printf|if|then|else|elif|fi|for|while|do|done|case|esac|set|export|exit|test|cat|cp|mv|rm|ls|mkdir|chmod|git|gh|curl|wget|sudo|apt|apt-get|brew|grep|sed|tar|source)\b)/;

/** What CI runs to check a change: one fact for all workflows, since they repeat each other. */
export function ciFacts(repo: Repo): Fact[] {
  const workflows = [...repo.files]
    .filter((path) => WORKFLOW.test(path) || CI_SCRIPT.test(path))
    .map((path) => {
      if (!WORKFLOW.test(path)) return { path, gatesChanges: true, commands: commandsOfScript(path, repo.text(path)) };
      const workflow = tableAt(repo.parse(path, parseYaml));
      const gatesChanges =
        !workflow.on || /pull_request|merge_group/.test(Object.keys(tableAt(workflow.on)).join() + texts(workflow.on));
      return { path, gatesChanges, commands: commandsIn(workflow) };
    })
    .filter(({ commands }) => commands.length > 0);
  const gates = workflows.filter(({ gatesChanges }) => gatesChanges);
  const chosen = gates.length > 0 ? gates : workflows;
  if (chosen.length === 0) return [];
  const commands = mostUsefulFirst(chosen.flatMap((workflow) => workflow.commands).map((each) => placed(repo, each)));
  return [
    fact(
      "commands.ci",
      ".",
      "verified",
      commands,
      chosen.map(({ path }) => path),
    ),
  ];
}

/** `in` is always a real folder. One that CI makes, or names by a variable, stays in the command. */
function placed(repo: Repo, { in: typed = ".", ...command }: Command): Command {
  const folder = posix.normalize(`${typed}/`).slice(0, -1);
  if (folder === ".") return command;
  return repo.folders.has(folder) ? { ...command, in: folder } : { ...command, run: `cd ${typed} && ${command.run}` };
}

function commandsOfScript(path: string, text: string): Command[] {
  const isShell = /^#!.*\b(?:ba|z)?sh\b/.test(text) || path.endsWith("sh");
  const inner = isShell ? linesOf(text.replace(/^cd .*\$.*/gm, ""), undefined) : [];
  return [{ for: "check", run: `./${path}` }, ...inner];
}

function commandsIn(workflow: Record<string, unknown>): Command[] {
  const jobs = Object.values(isRecord(workflow.jobs) || Array.isArray(workflow.jobs) ? workflow.jobs : workflow);
  return [workflow, ...jobs.map((job) => tableAt(job))].flatMap((job) => {
    const usual =
      tableAt(job, "defaults", "run")["working-directory"] ?? tableAt(workflow, "defaults", "run")["working-directory"];
    return [job, ...[job.steps].flat().map((step) => tableAt(step))].flatMap((step) => {
      const scripts = [step.before_script, step.script, step.run, tableAt(step.run).command].flatMap(texts);
      return linesOf(scripts.join("\n"), quoteIfText(step["working-directory"] ?? usual));
    });
  });
}

function linesOf(script: string, startsIn: string | undefined): Command[] {
  const commands: Command[] = [];
  let folder = startsIn;
  let endOfText: string | undefined;
  for (const line of script
    .replace(/\\\n\s*/g, " ")
    .split("\n")
    .map((each) => each.trim())) {
    if (endOfText) {
      if (line === endOfText) endOfText = undefined;
      continue;
    }
    endOfText = /<<-? ?["']?(\w+)/.exec(line)?.[1];
    const entered = /^cd (\S+)$/.exec(line)?.[1];
    if (entered) folder = quote(folder ? `${folder}/${entered}` : entered);
    if (entered || endOfText || PLUMBING.test(line)) continue;
    const run = quote(line);
    const purpose = purposeOf(run);
    const runsTask = /^(?:make|just|task|p?npm|yarn|bun|uv|node|python3?|bash|sh|cargo|go|mvn|gradle) |^\.\//.test(run);
    if (purpose !== "release" && (purpose !== "other" || runsTask)) {
      commands.push({ for: purpose, run, ...(folder && { in: folder }) });
    }
  }
  return commands;
}
