/** Read at each use, since giving a name in another tab replaces the token. */
export const csrfHeader = () => ({
  "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "",
});
