import type { DrawFixture } from '../shared/properties.fixture.js';
import { ROULETTE_SELECTIONS } from './layout.js';

export const fixture: DrawFixture = { selections: ROULETTE_SELECTIONS.map(({ name }) => name.toUpperCase()) };
