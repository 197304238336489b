import { TABLE_MODES } from '#domain/wagering';
import { registerDescribedEnum } from '../graphql/enums.js';

export const TableModeEnum = registerDescribedEnum('TableMode', 'Whether a table is open for play.', TABLE_MODES);
