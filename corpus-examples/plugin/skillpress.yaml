name: "@canteen"
version: 1.0.0
plugins: [./plugins/diet.js]
