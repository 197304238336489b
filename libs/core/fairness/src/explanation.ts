export const FAIRNESS_EXPLANATION = [
  'Before you bet, the house picks a secret server seed and shows you its SHA-256 hash, called the commitment. ' +
    'After that it cannot swap the seed without you noticing.',
  'You add a client seed of your own. Every reel, number, die and card then comes from HMAC-SHA256, keyed with the ' +
    "server seed, over your client seed and the round's number. Neither side can choose the outcome alone.",
  'When you play alone, your rounds use your own seed pair. Rotate it whenever no round is open: the house reveals ' +
    'the old server seed, and you can check every round that it decided.',
  "At a shared table each round has its own server seed, mixed with every player's client seed. It is revealed when " +
    "the round ends. In hold'em it would show folded cards, so it comes out when the table empties, or a day later.",
  'Every bet has a receipt with its seeds, rules and moves, from which anyone can recompute the outcome and the ' +
    'payout without asking the house.',
  'This proves that outcomes follow from the committed seeds. It does not stop an operator who reads the seeds from ' +
    'foreseeing outcomes, refusing or voiding bets, or steering a shared round by betting last.',
].join('\n\n');
