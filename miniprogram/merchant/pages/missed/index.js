const { blocking, fill } = require('../../../utils/feedback');
const { act, tellSaved } = require('../../actions');
const { ALIAS_FIELDS, FAQ_FIELDS } = require('../../wording-forms');

Page({
  data: { state: 'loading' },

  onLoad() {
    this.load();
  },

  load() {
    return fill(this, () => act('missed.list'));
  },

  /** @param {string} action @param {Json} message @param {Omit<Form, 'save'>} form */
  teach(action, { id }, form) {
    const save = (/** @type {Json} */ values) =>
      act(action, { id, ...values })
        .then(tellSaved)
        .then(() => this.load());
    this.selectComponent('#sheet').open({ ...form, save });
  },

  /** @param {UiEvent} event */
  onAlias({
    currentTarget: {
      dataset: { message },
    },
  }) {
    this.teach('missed.alias', message, {
      title: '设为别名',
      hint: `顾客说：“${message.text}”。只留下导购不认识的那个词。`,
      fields: ALIAS_FIELDS,
      values: { word: message.text.slice(0, 20) },
    });
  },

  /** @param {UiEvent} event */
  onFaq({
    currentTarget: {
      dataset: { message },
    },
  }) {
    this.teach('missed.faq', message, {
      title: '写成问答',
      fields: FAQ_FIELDS,
      values: { question: message.text.slice(0, 60) },
    });
  },

  /** @param {UiEvent} event */
  async onDismiss({ currentTarget }) {
    if (await blocking('请稍候', () => act('missed.dismiss', { id: currentTarget.dataset.message.id })))
      this.load();
  },
});
