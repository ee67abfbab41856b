# These are repos of their own.
exclude: [/test/fixtures/, /corpus-examples/typed/]
