// Keeps every page's errors until they are asked for.
{
  const note = (what) => {
    localStorage.errors = `${localStorage.errors ?? ""}${location.pathname}: ${what}\n`;
  };
  const describe = ({ message, filename, lineno, target }) =>
    message ? `${message} (${filename}:${lineno})` : `${target.src ?? target.href} did not load`;
  // Leaving a page cancels what it was fetching ahead, which Firefox reports as an error.
  const isAhead = ({ target }) => target.rel === "modulepreload";
  addEventListener("error", (event) => isAhead(event) || note(describe(event)), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack ?? ""}`));
  addEventListener("securitypolicyviolation", (event) =>
    note(`${event.violatedDirective} blocked ${event.blockedURI}`),
  );
}
