# The examples and fixtures are repos of their own.
exclude: [/corpus-examples/, /test/fixtures/]
