import { ID } from '@nestjs/graphql';

export const ROOM_ARGUMENT = { type: () => ID, defaultValue: 'main', description: "The room's id." };

export const PLAYER_ARGUMENT = { type: () => ID, description: "The player's id." };
