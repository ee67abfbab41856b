import type { Files } from "./repo.ts";

export function numbered(count: number, pathOf: (index: number) => string, text = "// code\n"): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [pathOf(index), text]));
}

const json = JSON.stringify;
const pom = (name: string, rest: string): string =>
  `<?xml version="1.0"?>\n<project xmlns="http://maven.apache.org/POM/4.0.0">\n<artifactId>${name}</artifactId>\n${rest}\n</project>\n`;

/** A small monorepo for each toolchain. In each, the member `api` uses the member `core`. */
export const PROJECTS = {
  javascript: {
    "README.md": "# Shop\n\n[![CI](ci.svg)](ci)\n\nA storefront and its [API](docs/api.md), in one place.\n",
    "package.json": json({
      name: "shop",
      scripts: { pretest: "tsc", test: "vitest run", lint: "eslint .", prepare: "husky" },
      devDependencies: { prettier: "3", vitest: "3" },
    }),
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
    "pnpm-workspace.yaml": "packages:\n  - 'packages/*'\n  - '!packages/old'\n",
    "eslint.config.js": "export default [];\n",
    ".github/workflows/ci.yml": [
      "on: [push, pull_request]",
      "jobs:\n  test:\n    steps:\n      - uses: actions/checkout@v4\n      - run: pnpm install --frozen-lockfile",
      "      - working-directory: packages/api\n        run: |\n          echo testing\n          pnpm test \\\n            --coverage\n",
    ].join("\n"),
    ".github/workflows/release.yml": "on: {push: {tags: ['v*']}}\njobs: {go: {steps: [{run: pnpm build:release}]}}\n",
    "packages/core/package.json": json({ name: "@shop/core", exports: "./src/index.ts" }),
    "packages/core/src/index.ts": "export const price = 1;\n",
    "packages/core/src/index.test.ts": "test('price', () => {});\n",
    "packages/api/package.json": json({
      name: "@shop/api",
      scripts: { dev: "tsx src/server.ts" },
      dependencies: { "@shop/core": "workspace:*", hono: "4" },
    }),
    ...numbered(12, (index) => `packages/api/src/route-${index}.ts`),
    "packages/api/demo/package.json": json({ name: "demo" }),
    "packages/old/package.json": json({ name: "old" }),
  },
  python: {
    "pyproject.toml":
      '[project]\nname = "shop"\nrequires-python = ">=3.12"\n[dependency-groups]\ndev = ["pytest>=8", "ruff"]\n[tool.uv.workspace]\nmembers = ["libs/*"]\n',
    "uv.lock": "version = 1\n",
    justfile:
      'set shell := ["bash"]\nport := "80"\n\n# Types\ntypecheck *args:\n    uv run mypy {{args}}\n\n_hidden:\n    true\n',
    "libs/core/pyproject.toml": '[project]\nname = "Shop_Core"\n',
    "libs/core/src/shop_core/__init__.py": "PRICE = 1\n",
    "libs/core/tests/test_price.py": "def test_price(): ...\n",
    "libs/api/pyproject.toml": '[project]\nname = "shop-api"\ndependencies = ["shop.core", "fastapi[all]>=0.1"]\n',
    "libs/api/src/shop_api/app.py": "app = 1\n",
  },
  go: {
    "go.work": "go 1.22\n\nuse (\n\t./api\n\t./core // shared\n)\n",
    Makefile:
      "GO := go\nURL ::= a:b\n.PHONY: test\ndefine HELP\nusage: make\nendef\n\ntest: gen ## Runs the tests\n\t@echo go\n\t$(GO) test ./api/...\n\nbin/api: api/main.go\n\tgo build\n%.o: %.c\n\tcc\ngen:\n\tgo generate\n",
    ".golangci.yml": "linters: {}\n",
    "core/go.mod": "module example.com/shop/core\n\ngo 1.22\n",
    "core/price.go": "package core\n",
    "core/price_test.go": "package core\n",
    "api/go.mod":
      "module example.com/shop/api\n\nrequire (\n\texample.com/shop/core v0.0.0\n\tgolang.org/x/sys v0.1.0 // indirect\n)\n",
    "api/main.go": "package main\n",
  },
  rust: {
    "Cargo.toml":
      '[workspace]\nmembers = ["crates/*"]\n[workspace.dependencies]\nshop-core = { path = "crates/core" }\n',
    "rustfmt.toml": "max_width = 100\n",
    "crates/core/Cargo.toml": '[package]\nname = "shop-core"\nedition.workspace = true\n',
    "crates/core/src/lib.rs": "pub fn price() {}\n#[cfg(test)]\nmod tests {}\n",
    "crates/api/Cargo.toml": '[package]\nname = "shop-api"\n[dependencies]\nshop-core.workspace = true\naxum = "0.7"\n',
    "crates/api/src/main.rs": "fn main() {}\n",
  },
  maven: {
    "pom.xml": pom("shop", "<modules><module>core</module><module>api</module><!-- <module>old</module> --></modules>"),
    mvnw: "#!/bin/sh\n",
    "core/pom.xml": pom("core", "<parent><artifactId>shop</artifactId></parent>"),
    "core/src/main/java/com/shop/vendor/Price.java": "class Price {}\n",
    "core/src/test/java/com/shop/PriceTest.java": "class PriceTest {}\n",
    "api/pom.xml": pom("api", "<dependencies><dependency><artifactId>core</artifactId></dependency></dependencies>"),
    "api/src/main/java/com/shop/ApiApplication.java": "class ApiApplication {}\n",
  },
  gradle: {
    "settings.gradle.kts": 'rootProject.name = "shop"\ninclude(\n  ":libs:core",\n  "api",\n)\n// include("old")\n',
    gradlew: "#!/bin/sh\n",
    "libs/core/build.gradle.kts": "plugins { `java-library` }\n",
    "libs/core/src/test/java/PriceTest.java": "class PriceTest {}\n",
    "api/build.gradle": "dependencies {\n  implementation project(':libs:core')\n}\n",
    "api/src/main/java/Main.java": "class Main {}\n",
    "old/build.gradle": "",
  },
} satisfies Record<string, Files>;
