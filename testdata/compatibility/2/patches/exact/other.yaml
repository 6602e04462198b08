hp: 5
mana: 2
