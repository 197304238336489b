import { Field, ObjectType } from '@nestjs/graphql';
import type { VideoPokerOffer, VideoPokerView } from '#core/games';
import { registerDescribedEnum } from '../../graphql/enums.js';
import { StakeLimitsModel } from '../../rooms/rules.model.js';
import { TableModel } from '../../tables/table.model.js';
import { VideoPokerOutcomeModel, VideoPokerPayoutModel } from './video-poker.model.js';

const VideoPokerPhaseEnum = registerDescribedEnum<VideoPokerView['phase']>(
  'VideoPokerPhase',
  'How far a hand has come.',
  {
    BETTING: 'No cards have been dealt.',
    HOLDING: 'Waiting for the player to choose what to hold.',
    OVER: 'The hand has been paid.',
  },
);

@ObjectType('StakeRange', { description: 'What the viewer can stake.' })
class StakeRangeModel extends StakeLimitsModel {}

@ObjectType('VideoPokerOffer', { description: 'What the viewer can do now.' })
class VideoPokerOfferModel implements VideoPokerOffer {
  @Field(() => StakeRangeModel, { nullable: true, description: 'Null unless they can bet.' })
  bet!: VideoPokerOffer['bet'];

  @Field({ description: 'Whether a hand is waiting for its draw.' })
  canDraw!: boolean;
}

@ObjectType('VideoPokerPlay', { description: 'A hand of video poker as it stands.' })
class VideoPokerPlayModel extends VideoPokerOutcomeModel {
  @Field(() => VideoPokerPhaseEnum, { description: 'How far it has come.' })
  phase!: VideoPokerView['phase'];

  @Field(() => [VideoPokerPayoutModel], { description: 'What it is played for, best hand first.' })
  paytable!: VideoPokerView['paytable'];
}

@ObjectType('VideoPokerTable', { implements: TableModel, description: "A player's own video poker machine." })
export class VideoPokerTableModel extends TableModel {
  @Field(() => VideoPokerPlayModel, { description: 'The running hand, or the last one until the next bet.' })
  play!: VideoPokerView;

  @Field(() => VideoPokerOfferModel, { description: 'What the viewer can do now, with the chips that they have.' })
  offer!: VideoPokerOffer;
}
