version: 1
description: The .meta files in which Unity keeps an asset's guid and import settings
recognize:
  - {has: [fileFormatVersion, guid]}

rules:
  - {path: "**.fileID", binds: true}
  - {path: "*.platformSettings", key: buildTarget}
  - {path: "*.spriteSheet.sprites", key: name}
  - {path: "*.spriteSheet.sprites[*].rect", whole: true}
  - {path: "*.externalObjects", key: [first.type, first.name]}
  # Other files name a part of this asset by such an id, so it cannot be given another.
  - {path: "*.internalIDToNameTable", key: first}
  - {path: "*.internalIDToNameTable[*]", whole: true}
  - {path: labels, key: .}
