/** The hand ranks shared by the poker games, best first. */
export const MADE_HANDS = {
  ROYAL_FLUSH: 'Ten to ace in one suit.',
  STRAIGHT_FLUSH: 'Five in a row in one suit.',
  FOUR_OF_A_KIND: 'Four of one rank.',
  FULL_HOUSE: 'Three of one rank and two of another.',
  FLUSH: 'Five of one suit.',
  STRAIGHT: 'Five in a row.',
  THREE_OF_A_KIND: 'Three of one rank.',
  TWO_PAIR: 'Two of one rank and two of another.',
};
