/** A cookie jar in front of one API, whose public address may be a proxy's. It follows no redirect by itself. */
export class CookieClient {
  cookies = new Map();

  constructor(api) {
    this.url = api.url;
  }

  get cookie() {
    return [...this.cookies].map((pair) => pair.join('=')).join('; ');
  }

  async fetch(path, { headers = {}, ...options } = {}) {
    const response = await fetch(this.url + path, {
      redirect: 'manual',
      headers: { cookie: this.cookie, ...headers },
      ...options,
    });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(';')[0].split('=');
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  post(query, headers = {}) {
    const body = JSON.stringify({ query });
    return this.fetch('/graphql', {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', ...headers },
    });
  }

  request = async (query, headers?) => (await this.post(query, headers)).json();

  /** Goes to Discord and consents. Returns the path that Discord sends the browser back to. */
  async visitDiscord(discord, user, parameters = {}) {
    const response = await this.fetch(`/auth/discord?${new URLSearchParams(parameters)}`);
    const { pathname, search } = discord.consent(response.headers.get('location'), user);
    return pathname + search;
  }

  /** Runs the whole OAuth flow, and returns its final URL. */
  async signIn(discord, user, parameters?) {
    const response = await this.fetch(await this.visitDiscord(discord, user, parameters));
    return new URL(response.headers.get('location'));
  }
}

/** A player who has signed in through Discord. */
export async function signInDiscordPlayer(casino, discord, user) {
  const browser = new CookieClient(casino.api);
  await browser.signIn(discord, user);
  const player = casino.createClient([...browser.cookies.values()][0]);
  return Object.assign(player, await player.request('{ me { id } }'), { discordId: user.id });
}
