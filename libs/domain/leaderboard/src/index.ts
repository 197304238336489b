export * from './leaderboard-member.entity.js';
export * from './leaderboard.service.js';
export * from './membership.js';
