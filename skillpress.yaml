# The fixtures are repos of their own.
exclude: [/test/fixtures/]
