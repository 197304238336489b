import type { VNode } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import { balance, player } from '../api/session.js';
import { Brand } from '../ui/components.js';
import { formatChips } from '../ui/format.js';
import { ROUTES } from './routes.js';

export function TopBar(): VNode {
  const { path } = useLocation();
  useEffect(() => {
    // On a phone the links scroll sideways.
    const current = document.querySelector<HTMLElement>('nav [aria-current]');
    current?.parentElement?.scrollTo({ left: current.offsetLeft - innerWidth / 3 });
  }, [path, player.value?.id]);
  const navigationRoutes = ROUTES.filter(({ label, isPublic }) => label && (isPublic || player.value));
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label="Casino">
        {navigationRoutes.map((page) => (
          <a href={page.path} aria-current={page.path === path ? 'page' : undefined}>
            {page.label}
          </a>
        ))}
        <a href="/verify">Verify</a>
      </nav>
      {player.value && (
        <a class="balance-link" href="/wallet">
          <bdi>{player.value.name}</bdi>
          <strong data-testid="balance">{formatChips(balance.value)}</strong>
          <span class="visually-hidden">chips</span>
        </a>
      )}
    </header>
  );
}
