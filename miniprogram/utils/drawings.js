// Pictures for products that have none: the packaging of each category, on a 120 x 120 canvas.
// The backdrop is twice as wide, so that a wide frame crops only backdrop.

/** Backdrop, body and cap. A brand always gets the same one. */
const PALETTES = [
  ['#f6e6e2', '#e3b3ab', '#7c3a45'],
  ['#f3eadf', '#dfc3a0', '#5c4437'],
  ['#e8eee7', '#b3c7b4', '#3f584a'],
  ['#e7ecf1', '#b2c3d6', '#3c4c66'],
  ['#eee7f0', '#c9b6d1', '#584266'],
];
/** For a category's own picture, which has no brand. @type {Record<string, number>} */
const CATEGORY_PALETTES = { foundation: 1, cushion: 1, skincare_set: 2, serum: 2, sunscreen: 3, perfume: 4 };
const GOLD = '#cfa972';
const WHITE = '#fffdfb';

/** @typedef {{body: string, cap: string, shade: string}} Colours */

/** A rounded box centred on `x`, lit from the left. @param {string} fill */
function box(fill, top = 0, width = 0, height = 0, radius = 2, x = 60) {
  const frame = `x="${x - width / 2}" y="${top}" width="${width}" height="${height}" rx="${radius}"`;
  return `<rect ${frame} fill="${fill}"/><rect ${frame} fill="url(#light)"/>`;
}

/** @param {string} fill @param {string} outline */
const shape = (fill, outline) =>
  `<path d="${outline}" fill="${fill}"/><path d="${outline}" fill="url(#light)"/>`;

/** @param {string} fill */
const disc = (fill, x = 0, y = 0, across = 0, down = across) =>
  `<ellipse cx="${x}" cy="${y}" rx="${across}" ry="${down}" fill="${fill}"/>`;

/** Lines that stand for a label's lettering. @param {string} ink */
const lettering = (ink, y = 0, x = 60) =>
  `<path d="M${x - 7} ${y}h14M${x - 4} ${y + 4}h8" stroke="${ink}" stroke-width="1.2" stroke-linecap="round" opacity=".75"/>`;

/** @param {string} fill @param {Colours} c */
const tube = (fill, c, half = 18) =>
  shape(fill, `M${60 - half} 22h${2 * half}L71 86H49z`) +
  box(fill, 18, 2 * half + 1, 5, 1) +
  box(c.cap, 86, 23, 16, 3) +
  box(GOLD, 85, 23, 2.5, 1) +
  lettering(c.cap, 58);

/** @param {string} fill @param {Colours} c */
const pump = (fill, c) =>
  box(c.cap, 17, 22, 6, 3, 56) +
  box(GOLD, 23, 6, 7, 0) +
  box(c.cap, 30, 18, 12) +
  box(fill, 42, 34, 60, 9) +
  lettering(c.cap, 70);

/** @param {string} fill @param {Colours} c */
const jar = (fill, c, width = 58, x = 60, top = 52) =>
  box(fill, top + 16, width, 86 - top, 10, x) +
  box(c.cap, top, width - 2, 15, 4, x) +
  box(GOLD, top + 14, width - 4, 3, 1, x) +
  lettering(c.cap, top / 2 + 57, x);

/** @param {Colours} c */
const toner = (c, x = 60) =>
  box(WHITE, 18, 20, 19, 3, x) +
  box(GOLD, 36, 21, 3, 1, x) +
  box(c.body, 39, 32, 63, 8, x) +
  box(WHITE, 62, 22, 22, 1, x) +
  lettering(c.cap, 71, x);

/** @param {Colours} c */
const compact = (c) =>
  disc(c.cap, 60, 50, 30) +
  disc('#eef0f2', 60, 50, 24) +
  '<path d="M46 56l20-20M53 61l20-20" stroke="#fff" stroke-width="3" stroke-linecap="round"/>' +
  shape(c.cap, 'M26 84v8c0 14 68 14 68 0v-8z') +
  disc(GOLD, 60, 84, 34, 11) +
  disc(c.shade, 60, 84, 28, 8);

/** @param {string} fill @param {Colours} c */
const wand = (fill, c) =>
  box(fill, 46, 18, 56, 5, 48) +
  box(GOLD, 39, 11, 7, 1, 48) +
  box(c.cap, 70, 17, 32, 3, 75) +
  box(GOLD, 34, 3, 36, 0, 75) +
  box(fill, 19, 7, 18, 3.5, 75);

/** @type {Record<string, (c: Colours) => string>} */
const PACKAGING = {
  foundation: (c) =>
    box(c.cap, 17, 21, 24, 3) +
    box(GOLD, 40, 23, 5, 1) +
    box(WHITE, 45, 40, 57, 7) +
    box(c.shade, 48, 34, 48, 5) +
    lettering(WHITE, 70),
  cushion: compact,
  bb_cream: (c) => tube(c.shade, c),
  concealer: (c) => wand(c.shade, c),
  powder: (c) => jar(c.shade, c, 64, 60, 60) + disc(WHITE, 60, 53, 25, 7) + box(GOLD, 46, 8, 12, 2),
  primer: (c) => pump(WHITE, c),
  lip: (c) =>
    shape(c.shade, 'M42 54V33c0-5 11-16 16-15v36z') +
    box(GOLD, 52, 21, 18, 1, 50) +
    box(c.cap, 70, 25, 32, 2, 50) +
    box(c.cap, 58, 22, 44, 3, 80) +
    box(GOLD, 96, 22, 2.5, 0, 80),
  lip_gloss: (c) => wand(c.shade, c),
  eye_makeup: (c) =>
    box(c.cap, 28, 72, 32, 5) +
    box('#eef0f2', 33, 62, 22, 3) +
    box(c.cap, 62, 72, 40, 5) +
    [c.shade, '#e9cdb8', '#b9806b', '#f3e0d2', '#8a5a4c', GOLD]
      .map((pan, index) => box(pan, index < 3 ? 67 : 83, 18, 13, 3, 39 + 21 * (index % 3)))
      .join(''),
  eye_pencil: (c) => wand(c.cap, c),
  blush: (c) =>
    box(c.cap, 34, 68, 68, 14) +
    disc(GOLD, 60, 68, 27) +
    disc(c.shade, 60, 68, 25) +
    '<g fill="none" stroke="#fff" opacity=".35"><circle cx="60" cy="68" r="17"/><circle cx="60" cy="68" r="9"/></g>',
  sunscreen: (c) => tube(WHITE, c, 21) + disc('#eeb85c', 60, 42, 8),
  cleanser: (c) => tube(c.body, c),
  remover: (c) => pump(c.body, c),
  toner,
  serum: (c) =>
    box(c.cap, 17, 11, 22, 5.5) +
    box(GOLD, 36, 19, 14, 2) +
    box(c.body, 50, 38, 52, 11) +
    box(WHITE, 67, 26, 22, 1) +
    lettering(c.cap, 76),
  moisturizer: (c) => jar(c.body, c),
  eye_cream: (c) => jar(WHITE, c, 42, 60, 60),
  mask: (c) =>
    box(c.body, 20, 60, 82, 4) +
    shape(WHITE, 'M43 53c0-25 34-25 34 0 0 15-9 25-17 25S43 68 43 53z') +
    disc(c.body, 52.5, 53, 4, 2) +
    disc(c.body, 67.5, 53, 4, 2) +
    disc(c.body, 60, 68, 4, 1.8) +
    lettering(c.cap, 88),
  skincare_set: (c) => toner(c, 44) + jar(WHITE, c, 40, 76, 64),
  perfume: (c) =>
    box(c.cap, 24, 22, 16, 4) +
    box(GOLD, 40, 13, 8, 1) +
    box(WHITE, 48, 54, 54, 8) +
    box(c.body, 57, 45, 39, 5) +
    box(WHITE, 67, 24, 16, 1) +
    lettering(c.cap, 73),
  other: (c) =>
    `<path d="M48 48V39c0-16 24-16 24 0v9" fill="none" stroke="${c.cap}" stroke-width="2.5"/>` +
    shape(c.body, 'M36 44h48l4 58H32z') +
    lettering(c.cap, 72),
};

/** @param {string} category @param {string} name */
function packagingOf(category, name) {
  if (category === 'lip' && /唇[釉蜜泥彩]/.test(name)) return PACKAGING.lip_gloss;
  if (category === 'eye_makeup' && /睫毛|眼线|眉/.test(name)) return PACKAGING.eye_pencil;
  return PACKAGING[category] || PACKAGING.other;
}

/**
 * An SVG data URL. `color` is a shade's, and fills the bottle or the pan.
 * @param {{category: string, name: string, color: string}} product
 */
function drawing({ category, name, color }) {
  // A name starts with its brand.
  const [backdrop, body, cap] =
    PALETTES[name ? name.charCodeAt(0) % PALETTES.length : CATEGORY_PALETTES[category] || 0];
  const usualShade = ['lip', 'blush'].includes(category) ? '#c2606a' : '#e6c3a5';
  const shade = /^#[0-9a-f]{6}$/i.test(color) ? color : usualShade;
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="960" height="480" viewBox="-60 0 240 120">' +
    '<linearGradient id="light"><stop stop-color="#fff" stop-opacity=".05"/>' +
    '<stop offset=".2" stop-color="#fff" stop-opacity=".3"/><stop offset=".45" stop-color="#fff" stop-opacity="0"/>' +
    '<stop offset=".6" stop-opacity="0"/><stop offset="1" stop-opacity=".12"/></linearGradient>' +
    `<rect x="-60" width="240" height="120" fill="${backdrop}"/><g opacity=".45">${disc('#fff', 60, 60, 47)}</g>` +
    `<g opacity=".12">${disc(cap, 62, 102, 36, 3)}</g>${packagingOf(category, name)({ body, cap, shade })}</svg>`;
  // WeChat draws an image as a CSS background, whose url() a bare bracket could end.
  return `data:image/svg+xml,${encodeURIComponent(svg).replace(/\(/g, '%28').replace(/\)/g, '%29')}`;
}

module.exports = { drawing };
