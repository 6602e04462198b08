hp: 6
mana: 1.0
