import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { FakeDiscord, GUILD } from './discord.js';
import { waitUntil } from './wait.js';

const BOT_TOKEN = 'the-bot-token';
const EPHEMERAL = 64;

let lastId = 1_300_000_000_000_000_000n;

/** Why Discord would refuse a message, or let it mention someone. */
function listViolations({ content, allowed_mentions: mentions, components = [], nonce = '' }) {
  const buttons = components.flatMap((row) => row.components);
  const faults = {
    content: !content || content.length > 2_000,
    mentions: JSON.stringify(mentions) !== '{"parse":[]}',
    rows: components.length > 5 || components.some((row) => row.components.length > 5),
    buttons: buttons.some(({ label, custom_id: id }) => label.length > 80 || id.length > 100),
    repeatedButton: new Set(buttons.map((button) => button.custom_id)).size < buttons.length,
    nonce: nonce.length > 25,
  };
  return Object.keys(faults).filter((name) => faults[name]);
}

/** Discord's side of an application: it signs interactions, and takes commands, follow-ups and channel messages. */
export class FakeDiscordApplication extends FakeDiscord {
  keys = generateKeyPairSync('ed25519');
  publicKey = Buffer.from(this.keys.publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');
  /** By token, from the moment that the interaction is answered. */
  interactions = new Map();
  /** What each user has been shown, by their id. */
  inboxes = new Map();
  posts = [];
  /** The tokens of the webhooks that have answered 404. */
  deletedWebhooks = new Set();
  commands = new Map();
  channels = new Set();
  interactionsUrl = null;
  /** By user id, the `[status, body]` that the bot gets for that guild member. Any other user is a full member. */
  memberResponses = new Map();
  /** The user ids that the bot has looked up. */
  memberLookups = [];

  commandSettings(publicUrl) {
    const settings = this.settings(publicUrl);
    this.id = settings.CROUPIER_DISCORD_CLIENT_ID;
    return { ...settings, CROUPIER_DISCORD_PUBLIC_KEY: this.publicKey, CROUPIER_DISCORD_BOT_TOKEN: BOT_TOKEN };
  }

  signed(body, seconds = Math.floor(Date.now() / 1_000)) {
    const signature = sign(null, Buffer.from(seconds + body), this.keys.privateKey).toString('hex');
    const headers = { 'x-signature-ed25519': signature, 'x-signature-timestamp': String(seconds) };
    return { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } };
  }

  interaction(user, channel, fields) {
    const origin = { guild_id: GUILD, member: { user }, channel: { id: channel }, channel_id: channel };
    return { id: String(++lastId), application_id: this.id, token: randomUUID(), version: 1, ...origin, ...fields };
  }

  inbox({ id }) {
    if (!this.inboxes.has(id)) this.inboxes.set(id, []);
    return this.inboxes.get(id);
  }

  /** Resolves to the message that answers it, whether that comes in the response or later. */
  async deliver(api, interaction) {
    const response = await fetch(`${api.url}/discord/interactions`, this.signed(JSON.stringify(interaction)));
    const { type, data } = await response.json();
    if (data.flags !== EPHEMERAL) this.breaches.push('a public answer');
    const state = { inbox: this.inbox(interaction.member?.user ?? interaction.user), isDeferred: type === 5 };
    this.interactions.set(interaction.token, state);
    if (type === 4) state.answer = this.show(state.inbox, data);
    return waitUntil(() => state.answer);
  }

  show(inbox, message) {
    this.breaches.push(...listViolations(message));
    const buttons = (message.components ?? []).flatMap((row) => row.components);
    const shown = { ...message, buttons: Object.fromEntries(buttons.map((one) => [one.label, one.custom_id])) };
    inbox.push(shown);
    return shown;
  }

  async route(request) {
    const { method, url, headers, body, send } = request;
    const path = decodeURIComponent(url.pathname).replace('/api/v10', '');
    if (path.startsWith('/webhooks/')) return this.webhook(path, request);
    if (!/^\/(applications|channels|guilds)\//.test(path)) return super.route(request);
    if (headers.authorization !== `Bot ${BOT_TOKEN}`) return send(401, { message: '401: Unauthorized', code: 0 });
    if (path === '/applications/@me') {
      return send(200, { id: this.id, verify_key: this.publicKey, interactions_endpoint_url: this.interactionsUrl });
    }
    if (path === `/applications/${this.id}/guilds/${GUILD}/commands` && method !== 'PUT') {
      if (method === 'POST') this.commands.set(JSON.parse(body).name, JSON.parse(body));
      return send(200, method === 'POST' ? JSON.parse(body) : [...this.commands.values()]);
    }
    if (path === `/guilds/${GUILD}`) return send(200, { id: GUILD });
    if (path.startsWith(`/guilds/${GUILD}/members/`)) {
      const userId = path.split('/').at(-1);
      this.memberLookups.push(userId);
      return send(...(this.memberResponses.get(userId) ?? [200, { user: { id: userId }, flags: 0, pending: false }]));
    }
    if (path.startsWith('/guilds/')) return send(404, { message: 'Unknown Guild', code: 10004 });
    const channel = path.split('/')[2];
    if (!this.channels.has(channel)) return send(403, { message: 'Missing Access', code: 50001 });
    // Repeats are kept, nonce or no nonce, so that a test sees them.
    if (method === 'POST') this.show(this.posts, { ...JSON.parse(body), channel });
    return send(200, { id: channel });
  }

  async webhook(path, { method, headers, body, send }) {
    const [, , application, token, ...rest] = path.split('/');
    const state = application === this.id && this.interactions.get(token);
    if (this.deletedWebhooks.has(token)) this.breaches.push('a request to a webhook that answered 404');
    if (!state || state.inbox.faults?.[0] === 404) {
      this.deletedWebhooks.add(token);
      return send(404, { message: 'Unknown Webhook', code: 10015 });
    }
    if (headers.authorization) this.breaches.push('the bot token sent to a webhook');
    const status = state.inbox.faults?.shift();
    if (status) return send(status, { message: 'Not now', code: 0, retry_after: 1 }, { 'retry-after': '1' });
    const form = headers['content-type'].startsWith('multipart') && (await new Response(body, { headers }).formData());
    const message = form
      ? { ...JSON.parse(form.get('payload_json')), file: await form.get('files[0]').text() }
      : JSON.parse(body);
    if (method === 'PATCH' && rest.join('/') === 'messages/@original') state.answer = this.show(state.inbox, message);
    else if (message.flags !== EPHEMERAL || !state.answer) this.breaches.push('a public or early follow-up');
    else this.show(state.inbox, { ...message, isFollowUp: true });
    return send(200, { id: String(++lastId) });
  }
}
