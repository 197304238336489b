declare module 'blackjack-strategy' {
  const strategy: {
    /** Cards are values from 1 (an ace) to 10. */
    GetRecommendedPlayerAction(
      playerCards: number[],
      dealerCard: number,
      handCount: number,
      dealerCheckedBlackjack: boolean,
      options: object,
    ): 'hit' | 'stand' | 'double' | 'split' | 'surrender' | 'noinsurance';
  };
  export default strategy;
}
