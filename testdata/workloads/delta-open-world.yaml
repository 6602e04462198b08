# A large world in which little changes.
version: 1
scenario: rollback
entities: 1_000_000
churn: 0.001
versions: 8
ticks: 300
