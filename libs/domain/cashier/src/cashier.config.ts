import { registerAs } from '@nestjs/config';
import { loadCashierTerms } from './terms.js';

export const cashierConfig = registerAs('cashier', () => ({ terms: loadCashierTerms() }));
