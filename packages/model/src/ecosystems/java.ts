import { posix } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { below } from "../folder-paths.ts";
import { shellWord } from "../text.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { captures } from "./find-in-text.ts";
import { tableAt, texts } from "./parsed-data.ts";

const SETTINGS = ["settings.gradle.kts", "settings.gradle"];
const PLUGINS = /\b(spotless|checkstyle|pmd|spotbugs|ktlint|detekt|jacoco)\b/g;

export const maven: Ecosystem = {
  name: "maven",
  manifests: ["pom.xml"],
  read(text, path, repo) {
    const verdict = XMLValidator.validate(text);
    if (verdict !== true) throw Object.assign(new Error("it is not well-formed XML"), { line: verdict.err.line });
    const project = tableAt(new XMLParser({ parseTagValue: false, removeNSPrefix: true }).parse(text), "project");
    const folder = posix.dirname(path);
    const artifacts = (list: unknown): string[] => [list].flat().flatMap((each) => texts(tableAt(each).artifactId));
    const properties = tableAt(project.properties);
    const [version] = ["java.version", "maven.compiler.release", "maven.compiler.source"].flatMap((key) =>
      texts(properties[key]),
    );
    const patterns = texts(tableAt(project.modules).module);
    const tools = captures(artifacts(tableAt(project, "build", "plugins").plugin).join(), PLUGINS);
    return {
      name: texts(project.artifactId)[0],
      description: texts(project.description)[0],
      requires: version && `java ${version}`,
      dependencies: artifacts(tableAt(project.dependencies).dependency),
      members: patterns.length > 0 ? { patterns, file: path } : undefined,
      tools,
      toolchain(workspace) {
        let top = workspace;
        while (top?.workspace) top = top.workspace;
        const from = top?.folder ?? folder;
        const wrapper = repo.findAbove(from, "mvnw");
        // A module builds from the top, which can build the modules that it needs.
        const mvn = `${launcher(from, wrapper, "mvn")}${top ? ` -pl ${shellWord(below(from, folder))} -am` : ""}`;
        const standard = {
          test: `${mvn} test`,
          build: `${mvn} package`,
          check: !top && `${mvn} verify`,
          lint: tools.includes("checkstyle") && `${mvn} checkstyle:check`,
          format: tools.includes("spotless") && `${mvn} spotless:apply`,
        };
        return { manager: "maven", evidence: [wrapper ?? path], standard, runsIn: top?.folder };
      },
    };
  },
};

/** A Gradle build is a program, so only its usual forms are read. */
export const gradle: Ecosystem = {
  name: "gradle",
  manifests: ["build.gradle.kts", "build.gradle", ...SETTINGS],
  read(text, path, repo) {
    const folder = posix.dirname(path);
    const script = withoutComments(text);
    const settingsFile = repo.findAbove(folder, ...SETTINGS);
    const top = posix.dirname(settingsFile ?? path);
    const settings = top === folder ? withoutComments(repo.text(settingsFile)) : "";
    const patterns = captures(settings, /\binclude\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)/g)
      .flatMap((list) => captures(list, /["']:?([^"']+)["']/g))
      .map((name) => name.replaceAll(":", "/"));
    const version =
      /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility *= *(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/.exec(
        script,
      )?.[1];
    const tools = captures(script, PLUGINS);
    const accessors = captures(script, /\(projects\.([\w.]+)/g).map((name) =>
      name.replaceAll(".", ":").replace(/[A-Z]/g, "-$&").toLowerCase(),
    );
    return {
      name:
        top === folder
          ? /rootProject\.name *= *["']([^"']+)/.exec(settings)?.[1]
          : `:${below(top, folder).replaceAll("/", ":")}`,
      description: /^description *= *["']([^"'\n]+)/m.exec(script)?.[1],
      requires: version && `java ${version.replace("_", ".")}`,
      dependencies: [
        ...[...captures(script, /\bproject\((?:path *[:=] *)?["']:?([^"']+)/g), ...accessors].map((name) => `:${name}`),
        ...captures(
          script,
          /(?:mplementation|\bapi|Only)[ (]+(?:platform\()?(?:["'][\w.-]+:([\w.-]+)|(libs\.[\w.]+))/g,
        ),
      ],
      members: settingsFile && patterns.length > 0 ? { patterns, file: settingsFile } : undefined,
      tools,
      toolchain() {
        const wrapper = repo.findAbove(folder, "gradlew");
        const run = launcher(folder, wrapper, "gradle");
        return {
          manager: "gradle",
          evidence: [wrapper ?? path],
          tasks: captures(script, /\btasks\.(?:register|create)(?:<\w+>)?\(["'](\w+)|^task (\w+)/gm).map((name) => ({
            runner: run,
            name,
            body: "",
            purpose: /test/i.test(name) ? "test" : "other",
          })),
          standard: {
            test: `${run} test`,
            build: `${run} build`,
            check: `${run} check`,
            format: tools.includes("spotless") && `${run} spotlessApply`,
          },
        };
      },
    };
  },
};

function launcher(folder: string, wrapper: string | undefined, installed: string): string {
  if (!wrapper) return installed;
  return posix.relative(`/${folder}`, `/${wrapper}`).replace(/^(?!\.\.)/, "./");
}

function withoutComments(script: string): string {
  return script.replace(/("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, "$1");
}
