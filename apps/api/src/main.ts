import { runService } from '#platform/config';

await runService('API', async () => {
  // Imported late, because graphql reads NODE_ENV on import and `runService` sets its default.
  const { ApiModule } = await import('./api.module.js');
  const { serve } = await import('./server.js');
  return serve(ApiModule);
});
