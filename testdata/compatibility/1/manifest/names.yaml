version: 1
aliases:
  Body: {transform: "&mut Transform", velocity: "&Velocity"}
  Movers: Query<Body>
