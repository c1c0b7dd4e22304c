/** Read at each use, since giving a name in another tab replaces the token. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

export const csrfHeader = () => ({ "X-CSRFToken": csrfToken() });
