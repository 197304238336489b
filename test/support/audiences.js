// Prints what each root field of the built API declares. It is a process of its own because Jest cannot load the API.
import { Reflector } from '@nestjs/core';
import { TypeMetadataStorage } from '@nestjs/graphql';
import { LazyMetadataStorage } from '../../node_modules/@nestjs/graphql/dist/schema-builder/storages/lazy-metadata.storage.js';
import { AccessGuard } from '../../dist/apps/api/src/access/access.guard.js';
import { AUDIENCES } from '../../dist/apps/api/src/access/allow.js';
import { RESOLVERS } from '../../dist/apps/api/src/resolvers.js';

LazyMetadataStorage.load(RESOLVERS);
const roots = {
  query: TypeMetadataStorage.getQueriesMetadata(),
  mutation: TypeMetadataStorage.getMutationsMetadata(),
  subscription: TypeMetadataStorage.getSubscriptionsMetadata(),
};
const declared = Object.entries(roots).flatMap(([operation, fields]) =>
  fields.map(({ target, methodName, schemaName }) => [
    `${operation} ${schemaName}`,
    Reflect.getMetadata(AUDIENCES, target.prototype[methodName]),
  ]),
);

const operatorsCall = {
  getHandler: () => () => undefined,
  getArgByIndex: () => ({ caller: { key: { kind: 'OPERATOR' } } }),
};
const undeclared = await new AccessGuard(new Reflector(), undefined, undefined, { renewalIntervalMs: 1 })
  .canActivate(operatorsCall)
  .catch((error) => error.extensions.code);

console.log(JSON.stringify({ ...Object.fromEntries(declared), undeclared }));
