import { posix } from "node:path";
import type { Ecosystem, RepoFiles, Task } from "./ecosystem.ts";
import { captures, lineFinder } from "./find-in-text.ts";
import { parseTomlTable, tableAt, texts } from "./parsed-data.ts";
import { requirementsIn, tomlDependencies } from "./python-dependencies.ts";

const LOCK_FILES: Record<string, string> = {
  "uv.lock": "uv",
  "poetry.lock": "poetry",
  "pdm.lock": "pdm",
  "Pipfile.lock": "pipenv",
  Pipfile: "pipenv",
};
const SETUP: Record<string, string> = {
  uv: "uv sync",
  poetry: "poetry install",
  pdm: "pdm install",
  pipenv: "pipenv install --dev",
};
const BUILDERS = ["uv", "poetry", "pdm"];
const REQUIREMENT_FILES = [
  "requirements.txt",
  "requirements-dev.txt",
  "dev-requirements.txt",
  "requirements-test.txt",
  "test-requirements.txt",
];
/** Well-known modules whose package has another name. */
const PACKAGES = new Map(
  Object.entries({
    attr: "attrs",
    bs4: "beautifulsoup4",
    cv2: "opencv-python",
    dateutil: "python-dateutil",
    dotenv: "python-dotenv",
    grpc: "grpcio",
    jwt: "pyjwt",
    PIL: "pillow",
    pythonjsonlogger: "python-json-logger",
    sklearn: "scikit-learn",
    xdist: "pytest-xdist",
    yaml: "pyyaml",
  }),
);

export const python: Ecosystem = {
  name: "python",
  manifests: ["pyproject.toml", "setup.py", "Pipfile", "requirements.txt"],
  read(text, path, repo) {
    const folder = posix.dirname(path);
    const toml = /(?:\.toml|Pipfile)$/.test(path) ? parseTomlTable(text) : {};
    const tool = tableAt(toml.tool);
    const project = { ...tableAt(tool.poetry), ...tableAt(toml.project) };
    const [setupCfg, setupPy] = ["setup.cfg", "setup.py"].map((name) => repo.text(repo.find(folder, name)));
    const setting = (key: string): string | undefined =>
      new RegExp(`^${key} *= *(?!attr:|file:)(.+)`, "m").exec(setupCfg ?? "")?.[1] ??
      new RegExp(`\\b${key} *= *["']([^"'\\n]+)`).exec(setupPy ?? "")?.[1];
    const requirements = REQUIREMENT_FILES.filter((name) => repo.find(folder, name));
    const dependencies = [
      ...tomlDependencies(toml),
      ...captures(
        /install_requires *= *\[((?:"[^"]*"|'[^']*'|[^\]"'])*)/.exec(setupPy ?? "")?.[1] ?? "",
        /"([A-Za-z][\w.-]*)[^"]*"|'([A-Za-z][\w.-]*)[^']*'/g,
      ),
      ...requirements.flatMap((file) => requirementsIn(repo.text(posix.join(folder, file))).map(({ name }) => name)),
    ].map(normalName);
    const name = texts(project.name)[0] ?? setting("name");
    const version =
      texts(project["requires-python"] ?? tableAt(project.dependencies).python)[0] ?? setting("python_requires");
    const workspace = tableAt(tool, "uv", "workspace");
    const patterns = [...texts(workspace.members), ...texts(workspace.exclude).map((each) => `!${each}`)];
    const tools = [...Object.keys(tool), ...captures(setupCfg ?? "", /^\[(?:tool:)?(\w+)\]/gm)];
    const modules = [...Object.values(tableAt(project.scripts)).flatMap(texts), name?.replaceAll("-", "_") ?? "main"];
    return {
      name: name && normalName(name),
      description: texts(project.description)[0] ?? setting("description"),
      requires: version && `python ${version}`,
      dependencies,
      members: patterns.length > 0 ? { patterns, file: path } : undefined,
      entries: modules.flatMap(moduleFiles),
      tools,
      toolchain(parent) {
        const { manager, evidence } = findManager(repo, path, [...tools, ...(parent?.tools ?? [])]);
        const known = new Set([tools, dependencies, parent?.tools ?? [], parent?.dependencies ?? []].flat());
        const run = manager === "pip" ? "" : `${manager} run `;
        const using = (line: string, ...files: string[]): string | undefined =>
          known.has(line.split(" ")[0] ?? "") || repo.find(folder, ...files) ? run + line : undefined;
        const installs = [...requirements.map((file) => `-r ${file}`), ...(name || setupPy ? ["-e ."] : [])];
        const builds = Boolean(toml["build-system"] || setupPy);
        return {
          manager,
          evidence,
          tasks: [
            ...tasksIn("pdm run", tableAt(tool, "pdm", "scripts")),
            ...tasksIn(`${run}poe`, tableAt(tool, "poe", "tasks")),
            ...tasksIn("hatch run", tableAt(tool, "hatch", "envs", "default", "scripts")),
            ...tasksIn("pipenv run", tableAt(toml.scripts)),
          ],
          standard: {
            setup: !parent && (SETUP[manager] ?? (installs.length > 0 && `pip install ${installs.join(" ")}`)),
            test:
              using("pytest", "pytest.ini", "conftest.py", "tests/conftest.py", "test/conftest.py") ??
              (repo.find(folder, "manage.py") && `${run}python manage.py test`),
            lint: using("ruff check .", "ruff.toml", ".ruff.toml") ?? using("flake8", ".flake8"),
            format: using("black .") ?? (Boolean(tableAt(tool.ruff).format) && `${run}ruff format .`),
            typecheck:
              using(tableAt(tool.mypy).files ? "mypy" : "mypy .", "mypy.ini", ".mypy.ini") ??
              using("pyright", "pyrightconfig.json"),
            build: builds && (BUILDERS.includes(manager) ? `${manager} build` : "python -m build"),
          },
        };
      },
    };
  },
  usage: {
    dependencyFiles:
      /(?:^|\/)(?:pyproject\.toml|Pipfile|(?:[\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(?:txt|in))$/,
    languages: { py: "python", pyi: "python" },
    prose: /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
    dependencies(text, path) {
      if (/\.(?:txt|in)$/.test(path)) return requirementsIn(text).filter(({ isDirect }) => isDirect);
      const lineOf = lineFinder(text);
      return tomlDependencies(parseTomlTable(text)).map((name) => ({ name, line: lineOf(name) }));
    },
    imports: /^\s*(?:from (\w+)[\w.]* import\b|import (\w+))/,
    packageOf: (module) => PACKAGES.get(module) ?? module,
  },
};

function findManager(repo: RepoFiles, manifest: string, tools: string[]): { manager: string; evidence: string[] } {
  const folder = posix.dirname(manifest);
  const configured = BUILDERS.find((name) => tools.includes(name));
  // Only uv shares a lock file among the members of a workspace.
  const lock =
    repo.find(folder, ...Object.keys(LOCK_FILES)) ??
    (configured === "uv" ? repo.findAbove(folder, "uv.lock") : undefined);
  if (lock) return { manager: LOCK_FILES[posix.basename(lock)] ?? "pip", evidence: [lock] };
  return configured ? { manager: configured, evidence: [manifest] } : { manager: "pip", evidence: [] };
}

function tasksIn(runner: string, tasks: Record<string, unknown>): Task[] {
  return Object.entries(tasks)
    .filter(([name]) => !name.startsWith("_"))
    .map(([name, spec]) => ({
      runner,
      name,
      body: texts(tableAt(spec).cmd ?? tableAt(spec).shell ?? spec).join("; "),
    }));
}

/** Where `package.module:function` may be. */
function moduleFiles(reference: string): string[] {
  const base = reference.replace(/:.*/, "").replaceAll(".", "/");
  return [base, `src/${base}`].flatMap((each) => [`${each}.py`, `${each}/__init__.py`]);
}

function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
