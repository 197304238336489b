import { Args, Field, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { type ApiKey, KEY_KINDS, type KeyKind, type NewKey } from '#domain/players';
import { Allow } from '../access/allow.js';
import { Operator, Reason } from '../access/caller.js';
import { registerDescribedEnum } from '../graphql/enums.js';
import { createResultUnion } from '../graphql/refusal.model.js';
import { DateTime } from '../graphql/scalars.js';
import { KeyService } from './key.service.js';

const KeyKindEnum = registerDescribedEnum('KeyKind', 'What a key is for.', KEY_KINDS);

@ObjectType('Key', { description: "An operator's or an integration's key, without its secret." })
class KeyModel implements ApiKey {
  @Field(() => ID, { description: 'Identifies the key.' })
  id!: string;

  @Field(() => KeyKindEnum, { description: 'What it is for.' })
  kind!: KeyKind;

  @Field({ description: 'Who holds it. Integration keys of one name share their players.' })
  name!: string;

  @Field(() => DateTime, { description: 'When it was made.' })
  createdAt!: number;

  @Field(() => DateTime, { nullable: true, description: 'Null while it works.' })
  revokedAt!: number | null;
}

@ObjectType('NewKey', { description: 'A key that has just been made.' })
class NewKeyModel {
  @Field(() => KeyModel, { description: 'The key.' })
  key!: ApiKey;

  @Field({ description: 'Send as `Authorization: Bearer <secret>`. It is shown only once.' })
  secret!: string;
}

const CreateKeyResult = createResultUnion('CreateKeyResult', NewKeyModel);
const RevokeKeyResult = createResultUnion('RevokeKeyResult', KeyModel);

@Resolver()
export class KeysResolver {
  constructor(private readonly keyService: KeyService) {}

  @Query(() => [KeyModel], { description: 'Every key, oldest first.' })
  @Allow('operator')
  keys(): Promise<ApiKey[]> {
    return this.keyService.listKeys();
  }

  @Mutation(() => CreateKeyResult, { description: 'Makes a key.' })
  @Allow('operator')
  createKey(
    @Operator() operator: string,
    @Args('kind', { type: () => KeyKindEnum, description: 'What it is for.' }) kind: KeyKind,
    @Args('name', { description: 'Who holds it: up to 40 letters, digits, dots, dashes or underscores.' }) name: string,
    @Reason() reason: string,
  ): Promise<NewKey> {
    return this.keyService.createKey(kind, name, { operator, reason });
  }

  @Mutation(() => RevokeKeyResult, { description: 'Ends a key, and the logins that were obtained with it.' })
  @Allow('operator')
  revokeKey(
    @Operator() operator: string,
    @Args('id', { type: () => ID, description: "The key's id." }) id: string,
    @Reason() reason: string,
  ): Promise<ApiKey> {
    return this.keyService.revokeKey(id, { operator, reason });
  }
}
