// What the browser remembers. Games live on the server; a browser that forbids storage only forgets its settings.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function loadSetting(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`shell-sprint.1.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function saveSetting(key, value) {
  try {
    localStorage.setItem(`shell-sprint.1.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
