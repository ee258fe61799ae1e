// What the browser remembers. Games live on the server; a browser that forbids storage forgets the rest at a reload.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} key
 */
function load(store, key) {
  try {
    return unsaved.get(key) ?? window[store].getItem(`shell-sprint.1.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {string} value
 */
function save(store, key, value) {
  try {
    window[store].setItem(`shell-sprint.1.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** @type {(key: string) => string | null} */
export const loadSetting = (key) => load("localStorage", key);
/** @type {(key: string, value: string) => void} */
export const saveSetting = (key, value) => save("localStorage", key, value);
/** @type {(key: string) => string | null} */
export const loadForTab = (key) => load("sessionStorage", key);
/** @type {(key: string, value: string) => void} */
export const saveForTab = (key, value) => save("sessionStorage", key, value);
