import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { renderGraphiQL } from '@graphql-yoga/render-graphiql';
import { defaultClientConditions, defineConfig } from 'vite';

/** Compresses once, here, so that the API spends no time on it. */
const compress = {
  name: 'compress',
  writeBundle({ dir }, bundle) {
    for (const path of Object.keys(bundle).map((name) => join(dir, name))) {
      const bytes = readFileSync(path);
      writeFileSync(`${path}.gz`, gzipSync(bytes));
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
    }
  },
};

/** Writes a prebuilt GraphiQL page, so that React and Monaco are neither installed nor bundled. */
const graphiql = {
  name: 'graphiql',
  writeBundle({ dir }) {
    const page = renderGraphiQL({
      title: 'GraphiQL',
      favicon: '/icon.svg',
      endpoint: '/graphql',
      subscriptionsProtocol: 'WS',
      defaultQuery: '{\n  rooms {\n    id\n    games\n  }\n}\n',
    });
    writeFileSync(join(dir, 'graphiql.html.gz'), gzipSync(page));
  },
};

const api = process.env.CROUPIER_URL ?? 'http://127.0.0.1:4000';

export default defineConfig({
  plugins: [compress, graphiql],
  resolve: { conditions: ['croupier-source', ...defaultClientConditions] },
  server: { proxy: { '/graphql': { target: api, ws: true }, '/auth': { target: api } } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: addresses, and the verifier may fetch nothing.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1_000,
    rolldownOptions: { input: ['index.html', 'verify.html'].map((page) => join(import.meta.dirname, page)) },
  },
});
