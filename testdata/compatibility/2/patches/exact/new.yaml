# The hero
mana: 1
hp: 7
