version: 1
description: Kubernetes manifests, one or many to a file
recognize:
  - {has: [apiVersion, kind, "spec.ports[*].port"], root: Service}
  - {has: [apiVersion, kind]}
  - {has: ["[*].apiVersion", "[*].kind"]}

types:
  # Only a Service knows its ports by `port`: other kinds have lists of that name and another shape.
  Service: {open: true, struct: {spec: {open: true, struct: {ports: {type: Vec<any>, key: port, unique: name}}}}}

rules:
  # Two API groups may each have a kind of one name. The group is the part of `apiVersion` before the slash.
  - path: [., items]
    key: [kind, metadata.namespace, metadata.name]
    tiebreak: apiVersion
    until: /
    label: [metadata.name]

  # The merge keys of the built-in types. Custom resources embed these types at any depth.
  - path:
      - secrets
      - "[*].secrets"
      - "**.containers"
      - "**.initContainers"
      - "**.ephemeralContainers"
      - "**.env"
      - "**.imagePullSecrets"
      - "**.matchConditions"
      - "**.resources.claims"
      - "**.spec.resourceClaims"
      - "**.spec.schedulingGates"
      - "**.spec.variables"
      - "**.volumes"
      - "**.webhooks"
    key: name
  - {path: "**.volumeMounts", key: mountPath}
  - {path: "**.volumeDevices", key: devicePath}
  - {path: "**.spec.hostAliases", key: ip}
  - {path: "**.spec.topologySpreadConstraints", key: [topologyKey, whenUnsatisfiable]}
  - {path: ["[kind=Service].spec.ports", "items[kind=Service].spec.ports"], key: port, unique: name}
  - {path: ["**.containers[*].ports", "**.initContainers[*].ports"], key: containerPort, unique: name}
  - {path: "**.metadata.ownerReferences", key: uid}
  - {path: "**.metadata.finalizers", key: .}
  - {path: "**.status.conditions", key: type}

  # Parts of two of these would name something that neither side meant, or set fields that exclude each other.
  - {path: ["**.*Ref", "**.command", "**.spec.selector", "**.spec.strategy", "**.spec.updateStrategy"], whole: true}

  # Written by the API server.
  - path:
      - "**.metadata.creationTimestamp"
      - "**.metadata.generation"
      - "**.metadata.managedFields"
      - "**.metadata.resourceVersion"
    derived: true
