// Values that outlive a reload. Where the browser allows no storage, they last as long as the page.

const AS_TEXT = { parse: (text) => text, stringify: (text) => text };

export const keptText = (key) => kept(key, AS_TEXT);

export function kept(key, format = JSON) {
  let fallback = null;
  return {
    get() {
      try {
        return fallback ?? format.parse(localStorage.getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value) localStorage.setItem(key, format.stringify(value));
        else localStorage.removeItem(key);
        fallback = null;
      } catch {
        fallback = value;
      }
    },
  };
}
