import type { DrawFixture } from '../shared/properties.fixture.js';

export const fixture: DrawFixture = { selections: ['spin'] };
