import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TLSConfig } from '@temporalio/client';
import { z } from 'zod';
import { loadSettings, booleanSetting } from '#platform/config';

const pemFileSetting = z
  .string()
  .trim()
  .transform((path, context) => {
    try {
      // `npm run` changes to the project's directory, and keeps the caller's in INIT_CWD.
      return readFileSync(resolve(process.env.INIT_CWD ?? '', path));
    } catch (error) {
      // Node's own message quotes the path, which may be a key that was pasted in by mistake.
      context.addIssue(`must be the path of a readable file (${String((error as NodeJS.ErrnoException).code)})`);
      return Buffer.alloc(0);
    }
  })
  .refine((bytes) => bytes.includes('-----BEGIN '), 'must be a file in PEM format');

// The TEMPORAL_ names are those that Temporal's own command reads.
const schema = z
  .object({
    TEMPORAL_ADDRESS: z.string().trim().default('127.0.0.1:7233'),
    TEMPORAL_NAMESPACE: z.string().trim().default('default'),
    TEMPORAL_API_KEY: z.string().trim().min(1).optional(),
    TEMPORAL_TLS: booleanSetting.optional(),
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: pemFileSetting.optional(),
    TEMPORAL_TLS_SERVER_NAME: z.string().trim().optional(),
    TEMPORAL_TLS_CLIENT_CERT_PATH: pemFileSetting.optional(),
    TEMPORAL_TLS_CLIENT_KEY_PATH: pemFileSetting.optional(),
    CROUPIER_TASK_QUEUE: z.string().trim().default('croupier'),
    CROUPIER_TEMPORAL_UI_URL: z.url().optional(),
  })
  .refine(
    (settings) => !settings.TEMPORAL_TLS_CLIENT_CERT_PATH === !settings.TEMPORAL_TLS_CLIENT_KEY_PATH,
    'TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH must be set together',
  );

/** Any setting that needs TLS turns it on, so that a key is sent in the clear only if TEMPORAL_TLS says so. */
function createTlsConfig(settings: z.infer<typeof schema>): TLSConfig | false {
  const { TEMPORAL_TLS_CLIENT_CERT_PATH: crt, TEMPORAL_TLS_CLIENT_KEY_PATH: key } = settings;
  const tls = {
    serverRootCACertificate: settings.TEMPORAL_TLS_SERVER_CA_CERT_PATH,
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
    clientCertPair: crt && key && { crt, key },
  };
  return (settings.TEMPORAL_TLS ?? [settings.TEMPORAL_API_KEY, ...Object.values(tls)].some(Boolean)) && tls;
}

export class TemporalConfig {
  /** Suits both a client's connection and a worker's. */
  readonly connection: {
    readonly address: string;
    readonly tls: TLSConfig | false;
    readonly apiKey: string | undefined;
    readonly metadata: Record<string, string>;
  };
  readonly namespace: string;
  readonly taskQueue: string;
  private readonly uiUrl: string | undefined;

  constructor(environment = process.env) {
    const settings = loadSettings(schema, environment);
    this.namespace = settings.TEMPORAL_NAMESPACE;
    this.taskQueue = settings.CROUPIER_TASK_QUEUE;
    this.uiUrl = settings.CROUPIER_TEMPORAL_UI_URL?.replace(/\/$/, '');
    this.connection = {
      address: settings.TEMPORAL_ADDRESS,
      tls: createTlsConfig(settings),
      apiKey: settings.TEMPORAL_API_KEY,
      // Gateways route by this header, which the SDK adds to only some calls.
      metadata: { 'temporal-namespace': this.namespace },
    };
  }

  /** The workflow's page in the Temporal UI, if the UI's address is known. */
  getWorkflowUrl(workflowId: string): string | null {
    return this.uiUrl ? `${this.uiUrl}/namespaces/${this.namespace}/workflows/${encodeURIComponent(workflowId)}` : null;
  }
}
