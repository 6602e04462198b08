hp: 5
mana: 1.0
