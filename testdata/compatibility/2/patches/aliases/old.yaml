base: &base
  hp: 1
units:
- {id: 1, hp: 50, mp: 10}
- {id: 2, hp: 50, mp: 20}
end: true
