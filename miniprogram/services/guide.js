// The conversation with the guide, which every shopper page shares.
const { call, forwardPayCall } = require('./backend');
const memory = require('./memory');
const { toOrder } = require('./navigation');
const { openTracking } = require('./tracking');
const { agree, report } = require('../utils/feedback');

/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();
/** @type {(reply: Reply) => void} */
let listener = () => {};
/** The last reply that arrived, so that 第一个 never means a product of one that was lost. */
let answered = '';
/** The last order that she saw placed. The backend tells of it again if that turn was not saved. */
let placed = '';
/** @type {Record<string, string> | undefined} */
let templates;

/**
 * Turns go one at a time: they stay in order, and a second call during a cold start would start another instance.
 * @param {Json} event @param {number} [attempts] @returns {Promise<Reply>}
 */
function ask(event, attempts) {
  const turn = lastTurn.then(async () => {
    const seen = answered ? { replyTo: answered } : {};
    const reply = await call('agent', { ...event, ...seen, sessionId: memory.sessionId() }, attempts);
    answered = reply.trace?.id || answered;
    templates = reply.templates || {};
    if (reply.erased) memory.forgetAll();
    // What she typed in the address form is kept only until an order has it.
    if (reply.order && event.tap?.do === 'confirm') memory.keep('address', null);
    forwardPayCall(reply);
    if (reply.tracking) openTracking(reply.tracking);
    // It may come to a page that shows no message.
    if (reply.placedEarlier && reply.placedEarlier !== placed) offerOrder(reply.placedEarlier).catch(report);
    placed = reply.placed || placed;
    listener(reply);
    return reply;
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

/** @param {string} no */
async function offerOrder(no) {
  if (await agree('订单已经下好了', `您之前确认的订单${no}还没有付款，不用再下一次。`, '查看订单', '知道了'))
    toOrder({ do: 'get_order_status', order_no: no });
}

/** Tried once, since her first tap waits behind it. */
async function open() {
  const opening = await ask({}, 1);
  memory.keep('opening', opening);
  return opening;
}

/** The chat follows turns taken on other pages too. @param {typeof listener} follow */
function onReply(follow) {
  listener = follow;
}

/** The shop's subscribe-message template for that topic, if it has one. @param {string} topic @returns {string | undefined} */
function templateOf(topic) {
  return (templates || memory.recall('opening')?.templates)?.[topic];
}

module.exports = { ask, onReply, open, templateOf };
