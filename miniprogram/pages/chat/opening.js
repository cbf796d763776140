// The first screen.

/** @param {string} label @param {Json} set @returns {Button} */
const start = (label, set) => ({ label, tap: { do: 'need', set, fresh: true, guided: true } });

/** Drawn on the very first launch, until the shop's own arrives. */
const FIRST_OPENING = {
  message: '您好，我是本店的美妆导购。点一下，或直接说说肤质和预算。',
  buttons: [
    start('找适合我的粉底液', { category: 'foundation' }),
    start('挑一支口红', { category: 'lip' }),
    start('选护肤品', { group: 'skincare' }),
    start('找防晒', { category: 'sunscreen' }),
  ],
};

/** @type {Record<string, string>} */
const GROUP_PICTURES = { skincare: 'skincare_set', base: 'cushion', makeup: 'blush' };

/** Buttons that start on a category become tiles with its picture. @param {{message: string, buttons: Button[], shopName?: string, staff?: boolean}} reply */
function openingView({ message, buttons, staff }) {
  /** @param {Button} button */
  const pictureOf = ({ tap }) => tap.set?.category || GROUP_PICTURES[tap.set?.group];
  return {
    message,
    staff: Boolean(staff),
    tiles: buttons.filter(pictureOf).map((button) => ({ button, category: pictureOf(button) })),
    others: buttons.filter((button) => !pictureOf(button)),
  };
}

module.exports = { FIRST_OPENING, openingView };
