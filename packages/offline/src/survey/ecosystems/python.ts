import { type Ecosystem, type Found, findInLines, locate, readToml, table } from "./ecosystem.ts";

const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\\])/;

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
  manifests: /(?:^|\/)(?:pyproject\.toml|Pipfile|(?:[\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(?:txt|in))$/,
  languages: { py: "python", pyi: "python" },
  prose: /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  dependencies: (text, path) => (/\.(?:txt|in)$/.test(path) ? fromRequirements(text) : fromToml(text)),
  imports: /^\s*(?:from (\w+)[\w.]* import\b|import (\w+))/,
  packageOf: (module) => PACKAGES.get(module) ?? module,
};

function fromRequirements(text: string): Found[] {
  // A compiled file also pins what its dependencies need. Only a "via -r" or "via name (file)" note marks a direct one.
  const entries = findInLines(text, REQUIREMENT);
  const lines = text.split("\n");
  return entries.filter(({ line }, index) => {
    const notes = lines.slice(line - 1, (entries[index + 1]?.line ?? lines.length + 1) - 1).join(" ");
    return !notes.includes("# via") || /-r |\(\S+\)/.test(notes);
  });
}

function fromToml(text: string): Found[] {
  const toml = readToml(text);
  const poetry = table(toml, "tool", "poetry");
  const lists = [
    table(toml, "project").dependencies,
    table(toml, "tool", "uv")["dev-dependencies"],
    ...Object.values(table(toml, "project", "optional-dependencies")),
    ...Object.values(table(toml, "dependency-groups")),
    ...Object.values(table(toml, "tool", "pdm", "dev-dependencies")),
    ...Object.values(table(toml, "tool", "hatch", "envs")).map((env) => table(env).dependencies),
  ];
  const tables = [
    poetry.dependencies,
    poetry["dev-dependencies"],
    ...Object.values(table(poetry, "group")).map((group) => table(group).dependencies),
    toml.packages,
    toml["dev-packages"],
  ];
  return locate(text, [
    ...lists.flat().flatMap((item) => (typeof item === "string" && REQUIREMENT.exec(item)?.[1]) || []),
    ...tables.flatMap((names) => Object.keys(table(names))).filter((name) => name !== "python"),
  ]);
}
