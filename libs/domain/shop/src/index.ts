export * from './catalogue.js';
export * from './item.js';
export * from './purchases.js';
export * from './inventory.js';
export * from './shop-item.entity.js';
