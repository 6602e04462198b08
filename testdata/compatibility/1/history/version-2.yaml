# After the fight.
hp: 75
mana: 100
