# Written by an admin, with most settings left out.
games:
  slots: { maxStake: 50 }
  roulette: { pace: null }
  blackjack: {}
switchedOff: [blackjack]
locations:
  slots: [bar, arcade]
entryGrant: { chips: 10, cooldownMs: 604800000 }
misterGreen: null
