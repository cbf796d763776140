/** An id need not be secret: the backend only ever reads it together with the caller's openid. */
function newId() {
  const random = () => Math.random().toString(36).slice(2, 10);
  return `${Date.now().toString(36)}-${random()}${random()}`;
}

module.exports = { newId };
