// Fields that both the wording page and the missed messages ask for.

/** @type {Field[]} */
const ALIAS_FIELDS = [
  { name: 'word', label: '顾客的叫法', required: true, longest: 20, placeholder: '比如：小蓝瓶' },
  {
    name: 'means',
    label: '意思是',
    required: true,
    longest: 40,
    placeholder: '商品名，或“保湿精华”这样的需求',
  },
];

/** @type {Field[]} */
const FAQ_FIELDS = [
  { name: 'question', label: '问题', required: true, longest: 60 },
  { name: 'answer', label: '回答', kind: 'long', required: true, longest: 300 },
  { name: 'keywords', label: '关键词', kind: 'words', placeholder: '可以不填；用空格或逗号分开' },
];

module.exports = { ALIAS_FIELDS, FAQ_FIELDS };
