version: 1
presets: [schema.yaml]
files:
  "*.json":
    schema: schema.yaml
    type: Save
    syntax: json
    key: [units=id]
    unordered: [doors]
    ignore: [note]
    only: ["*"]
    tolerance: 0.000001
    match: id
