version: 1
description: Flecs worlds and query results in JSON
recognize:
  - {has: ["results[*].name", "results[*].components"]}
  - {has: ["results[*].name", "results[*].tags"]}

rules:
  # Flecs writes entities and their tags in the order of its tables, which means nothing.
  - {path: results, key: [parent, name], unordered: true, label: [name]}
  - {path: "results[*].tags", unordered: true}

  # How reports show a world.
  - {path: "results[*]", object: {name: name, parent_path: parent, parts: components, routine: [name, parent, id]}}
