// The server's time as its replies give it. Stamping a turn with it tells the guide how long she has already
// waited for a network or a cold start, whatever her phone's clock says.

/** @type {number[]} */
let leadsMs = [];

/** @param {number} serverMs */
function follow(serverMs) {
  leadsMs = [...leadsMs.slice(-2), serverMs - Date.now()];
}

/** A slow or repeated reply shows too early a time, so the latest of a few is taken. */
function stamp() {
  return leadsMs.length ? { sentAtMs: Date.now() + Math.max(...leadsMs) } : {};
}

module.exports = { follow, stamp };
