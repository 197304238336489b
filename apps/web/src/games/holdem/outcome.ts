import { graphql } from '../../api/graphql.js';
import { createOutcomeSelector } from '../../api/outcome.js';

export const outcomeSelector = createOutcomeSelector(
  graphql(`
    fragment HoldemOutcomeFields on HoldemOutcome {
      pot
    }
  `),
);
