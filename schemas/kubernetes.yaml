version: 1
description: Kubernetes manifests, one or many to a file
recognize:
  - {has: [apiVersion, kind]}
  - {has: ["[*].apiVersion", "[*].kind"]}

rules:
  - {path: [., items], key: [kind, metadata.namespace, metadata.name], label: [metadata.name]}
  - {path: ["**.containers", "**.initContainers", "**.env", "**.volumes"], key: name}
  - {path: "**.volumeMounts", key: mountPath}
  - path:
      - "**.metadata.creationTimestamp"
      - "**.metadata.generation"
      - "**.metadata.managedFields"
      - "**.metadata.resourceVersion"
    derived: true
