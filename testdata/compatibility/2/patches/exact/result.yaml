hp: 7
mana: 2
