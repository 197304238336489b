# Room main, rules version 1
games:
  slots:
    minStake: 1
    maxStake: 100
    paytable:
      symbols:
        - name: cherry
          weight: 35
          fruit: true
          fourAlike: 1
          threeAlike: 1
        - name: apple
          weight: 25
          fruit: true
          fourAlike: 1
          threeAlike: 1
        - name: banana
          weight: 18
          fruit: true
          fourAlike: 1
          threeAlike: 1
        - name: peach
          weight: 12
          fruit: true
          fourAlike: 1
          threeAlike: 1
        - name: diamond
          weight: 8
          fruit: false
          fourAlike: 100
          threeAlike: 15
        - name: seven
          weight: 2
          fruit: false
          fourAlike: 500
          threeAlike: 50
      twoPairs: 1.25
      onePair: 1
      fourFruits: 1
    pace:
      bettingWindowMs: 10000
      resultWindowMs: 5000
      renewalWindowMs: 5000
      maxPlayers: 20
  roulette:
    minStake: 1
    maxStake: 100
    returns:
      number: 36
      split: 18
      street: 12
      trio: 12
      corner: 9
      four_number: 9
      six_line: 6
      dozen: 3
      column: 3
      red: 2
      black: 2
      odd: 2
      even: 2
      low: 2
      high: 2
    pace:
      bettingWindowMs: 45000
      resultWindowMs: 10000
      renewalWindowMs: 5000
      maxPlayers: 20
      maxEntries: 1000
  coin:
    minStake: 1
    maxStake: 100
  blackjack:
    minStake: 1
    maxStake: 100
    seats: 7
    bettingWindowMs: 15000
    turnTimeoutMs: 30000
    privateTurnTimeoutMs: 600000
  craps:
    minStake: 1
    maxStake: 100
    seats: 12
    maxBetsPerSeat: 40
    bettingWindowMs: 15000
    privateRollTimeoutMs: 600000
  video_poker:
    minStake: 1
    maxStake: 100
    returns:
      royalFlush: 800
      straightFlush: 50
      fourOfAKind: 25
      fullHouse: 9
      flush: 6
      straight: 4
      threeOfAKind: 3
      twoPair: 2
      jacksOrBetter: 1
    turnTimeoutMs: 600000
  holdem:
    seats: 9
    smallBlind: 1
    bigBlind: 2
    minBuyIn: 40
    maxBuyIn: 200
    dealWindowMs: 5000
    turnTimeoutMs: 30000
    sitOutLimitMs: 300000
switchedOff: []
locations: {}
locationsReportedBy: null
entryGrant:
  chips: 20
  cooldownMs: 86400000
misterGreen:
  chips: 20
  cooldownMs: 86400000
