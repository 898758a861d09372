// Who is calling. The key lives in sessionStorage, so it ends with the tab.
const STORED = "weir.key";

/** `caller` is the reply of /api/me. */
export const session = { caller: null };

export const can = (scope) => session.caller.scopes.includes(scope);

export const hasKey = () => sessionStorage.getItem(STORED) !== null;

export const keepKey = (key) => sessionStorage.setItem(STORED, key);

export const forgetKey = () => sessionStorage.removeItem(STORED);

export const authorization = () =>
  hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(STORED)}` } : {};

export function signOut() {
  sessionStorage.clear();
  location.reload();
}
