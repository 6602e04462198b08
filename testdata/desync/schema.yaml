# Just enough about the dumps in server/ and client/ to compare them.
version: 1
rules:
  - {path: units, key: id, defines: entities}
  - {path: "units[*].target", refers: entities}
  - {path: "units[*].x", tolerance: 0.0001}
  - {path: sent_at, ignore: true}
