# A small world in which much changes every tick and inputs are often late.
version: 1
scenario: rollback
entities: 300
churn: 0.5
versions: 8
rollback_every: 3
spawns: 2
despawns: 2
order: ascending
threads: 1
ticks: 3600
