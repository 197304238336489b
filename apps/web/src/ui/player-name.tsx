import type { VNode } from 'preact';
import type { PublicPlayer } from '../api/fragments.js';

type Item = PublicPlayer['wearing'][number];

function Emblem({ item }: { item: Item | undefined }): VNode | null {
  if (!item) return null;
  const swatchProps = item.emoji ? {} : { class: 'swatch', style: { background: item.colour } };
  return (
    <span role="img" aria-label={item.name} title={item.name} {...swatchProps}>
      {item.emoji}
    </span>
  );
}

/** A player's name with their equipped shop items. */
export function PlayerName({ name, wearing }: Pick<PublicPlayer, 'name' | 'wearing'>): VNode {
  const [hat, frame, title, cocktail] = ['HAT', 'FRAME', 'TITLE', 'COCKTAIL'].map((kind) =>
    wearing.find((item) => item.kind === kind),
  );
  return (
    <span class="name" style={{ borderColor: frame && (frame.colour ?? 'var(--gold)') }}>
      <Emblem item={hat} />
      {frame?.emoji}
      <bdi>{name}</bdi>
      {title && (
        <i style={{ color: title.colour }}>
          {title.emoji} <bdi>{title.name}</bdi>
        </i>
      )}
      <Emblem item={cocktail} />
    </span>
  );
}
