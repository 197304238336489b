import { expect, it } from '@jest/globals';
import { SHORT_WINDOWS } from '../support/casino.js';
import { openTable, expireDeadline, TestSeat } from '../support/tables.js';
import { HOLDEM_RULES, useOperatorFixture } from './operator.fixture.js';

const { casino, operator, runCliJson, mutate, listOperatorActions, startHeadsUpHand, placeOpenRouletteBet } =
  useOperatorFixture();

it('stops new stakes in every game and room while open rounds finish, and resumes them', async () => {
  const [{ room: wheel, player, spin }, { ada, ben }] = await Promise.all([placeOpenRouletteBet(), startHeadsUpHand()]);
  const room = await casino.createRoom({
    slots: { pace: SHORT_WINDOWS },
    blackjack: {},
    craps: {},
    video_poker: {},
    holdem: HOLDEM_RULES,
  });
  const [hand, dice, poker] = await Promise.all(
    ['Blackjack', 'Craps', 'VideoPoker'].map((game) => openTable(casino, game, { room })),
  );
  await hand.dealUntil('DOUBLE');
  await dice.rollToAPoint();
  const before = await player.flip({ requestId: 'before' });

  expect(await runCliJson('stakes', 'stop', '--reason', 'Moving house')).toMatchObject({ reason: 'Moving house' });
  expect(await hand.play('DOUBLE')).toMatchObject({ round: { status: 'SETTLED' } });
  expect(await ada.play('CALL')).toHaveProperty('id');
  const refused = await Promise.all([
    player.flip(),
    player.flip({ room: await casino.createRoom({}) }),
    player.spin({ room }),
    player.roulette({ room: wheel }),
    hand.bet(),
    dice.bet({ selection: 'come' }),
    poker.bet(),
    new TestSeat(player, 'Holdem').open({ room, buyIn: 100 }),
  ]);
  const stopped = { code: 'STAKES_STOPPED', message: expect.stringContaining('Moving house') };
  expect(refused).toMatchObject(refused.map(() => stopped));
  expect(await player.flip({ requestId: 'before' })).toEqual(before);

  const { openRounds } = await operator.request('{ stakesStatus { openRounds } }');
  expect((await spin()).round.status).toBe('SETTLED');
  while (dice.view.round.status === 'OPEN') await dice.roll();
  await ben.refresh();
  const { round } = await ben.play('FOLD');
  expect(await expireDeadline(casino, ben)).toMatchObject({
    round,
    seats: [{ status: 'PLAYING' }, { status: 'PLAYING' }],
  });
  expect(await runCliJson('stakes')).toMatchObject({ openRounds: openRounds - 3 });

  expect(await mutate('resumeStakes(reason: "Moved")', 'StakesStatus', 'stoppedAt')).toEqual({ stoppedAt: null });
  expect((await player.flip()).round.status).toBe('SETTLED');
  expect((await expireDeadline(casino, ben)).round.status).toBe('OPEN');
  expect((await listOperatorActions('casino')).map(({ action }) => action)).toEqual(['stop stakes', 'resume stakes']);
});
