import { type ArgumentMetadata, Injectable, type PipeTransform } from '@nestjs/common';
import { checkPlainData } from '#core/common';

/** Validates every resolver argument with `checkPlainData`. */
@Injectable()
export class PlainDataPipe implements PipeTransform {
  transform(value: unknown, { type, data: name }: ArgumentMetadata): unknown {
    // Nest reports `@Args` parameters as type "body".
    if (type === 'body') checkPlainData(value, name === 'input' ? undefined : name);
    return value;
  }
}
