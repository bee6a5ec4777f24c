const RETRY_MS = 2000;

/** The text at an address, asked for again until it comes or `isWanted()` turns false, which gives null. */
export async function load(url, { isWanted = () => true, onTrouble = () => {} } = {}) {
  while (isWanted()) {
    try {
      const response = await fetch(url, { redirect: "manual" });
      if (response.ok) return await response.text();
      if (response.type === "opaqueredirect") onTrouble("Your sign-in has expired. Sign in again in another tab, and this loads by itself.");
      else onTrouble(response.status < 500 ? "This is no longer open to you. Reload the page." : "The server has trouble. Trying again…");
    } catch {
      onTrouble("The server cannot be reached. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}
