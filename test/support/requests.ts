let addressCount = 0;

/** An X-Forwarded-For header with an address that no other test uses. */
export const createAddressHeader = () => ({ 'x-forwarded-for': `2001:db8:${(++addressCount).toString(16)}::1` });

export const createBearerHeader = ({ token }) => ({ authorization: `Bearer ${token}` });

export const joinRepeated = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');

/** The whole response, with the code of its first error. */
export async function postGraphql(api, body, headers = {}) {
  const response = await fetch(`${api.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(typeof body === 'string' ? { query: body } : body),
  });
  const result = await response.json();
  return {
    ...result,
    status: response.status,
    headers: response.headers,
    code: result.errors?.[0].extensions?.code,
  };
}
