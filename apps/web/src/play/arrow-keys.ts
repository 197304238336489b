const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function getCentre(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** A layout's `onKeyDown`: an arrow moves to the nearest button that way, however the layout is turned. */
export function moveFocusByArrow(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  if (!direction) return;
  event.preventDefault();
  const [right, down] = direction;
  const [fromX, fromY] = getCentre(event.target as Element);
  const candidates = [...(event.currentTarget as Element).querySelectorAll('button')].flatMap((button) => {
    const [x, y] = getCentre(button);
    const forwardDistance = (x - fromX) * right + (y - fromY) * down;
    const lateralDistance = Math.abs((x - fromX) * down + (y - fromY) * right);
    return forwardDistance > 2 ? { button, distance: forwardDistance + 2 * lateralDistance } : [];
  });
  candidates.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
}
