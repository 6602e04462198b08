version: 1
files:
  "*.scn.ron": {schema: registry.json, tolerance: 0.001}
