prime-version: "1.0"
name: "@bike"
version: "1.0.0"
description: Mending a bicycle's flat tyre, as atoms in the .prime syntax.
