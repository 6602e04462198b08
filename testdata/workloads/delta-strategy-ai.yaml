# A planner that tries sixteen futures a tick, mostly with the units at the front.
version: 1
scenario: lookahead
entities: 20_000
churn: 0.005
skew: 0.8
versions: 16
component_bytes: 128
ticks: 200
