export function indexByKey<T, K>(items: readonly T[], getKey: (item: T) => K): Map<K, T> {
  return new Map(items.map((item) => [getKey(item), item]));
}

export function deduplicate<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}
